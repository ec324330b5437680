import Dispatch
import NewsbellPlatform

/// The user's desktop session. Detects the display and tmux, and runs other programs.
package struct Desktop: Sendable {
    enum RunResult: Equatable {
        case notInstalled
        case succeeded
        case failed
        /// The program did not exit before the timeout, and is left running.
        case stillRunning
    }

    /// The environment that child processes inherit.
    let environment: [String: String]

    /// - Parameters:
    ///   - environment: The environment of this process.
    ///   - secretVariables: The names of variables to withhold from child processes.
    package init(environment: [String: String], secretVariables: [String] = []) {
        self.environment = environment.filter { !secretVariables.contains($0.key) }
    }

    var hasX11: Bool { isSet("DISPLAY") }
    var hasWayland: Bool { isSet("WAYLAND_DISPLAY") }
    var hasDisplay: Bool { hasX11 || hasWayland }
    var isInTmux: Bool { isSet("TMUX") }
    var isInMultiplexer: Bool {
        isInTmux || isSet("STY") || ["tmux", "screen"].contains(where: environment["TERM", default: ""].hasPrefix)
    }

    func isInstalled(_ program: String) -> Bool {
        environment["PATH", default: ""].split(separator: ":").contains { access("\($0)/\(program)", X_OK) == 0 }
    }

    /// Runs a program detached from the terminal. Blocks for a few seconds at most.
    func run(_ arguments: [String], input: String? = nil) -> RunResult {
        let inputFile = input.flatMap { Platform.makeMemoryFile(holding: Array($0.utf8)) }
        defer {
            if let inputFile { close(inputFile) }
        }
        guard input == nil || inputFile != nil else { return .failed }
        guard let child = ChildProcess(arguments, environment: environment, attachment: .detached(input: inputFile))
        else { return .notInstalled }
        return child.result(within: 3)
    }

    private func isSet(_ variable: String) -> Bool {
        !environment[variable, default: ""].isEmpty
    }
}

extension ChildProcess {
    /// Blocks until the program exits or the timeout passes. Calls `failedLater` if the program fails soon afterwards.
    /// A much later failure is ignored, because it is a crash and not a failure to do the requested job.
    func result(within timeout: Seconds, failedLater: @escaping @Sendable () -> Void = {}) -> Desktop.RunResult {
        // The exit handler and the timeout race to set the result.
        let result = Locked<Desktop.RunResult?>(nil)
        let ended = DispatchSemaphore(value: 0)
        let endOfStart = SystemClock().now.instant + 10
        whenFinished { succeeded in
            let isLate = result.exchange(succeeded ? .succeeded : .failed) != nil
            ended.signal()
            if isLate, !succeeded, SystemClock().now.instant < endOfStart {
                failedLater()
            }
        }
        _ = ended.wait(timeout: .now() + timeout)
        return result.exchange(.stillRunning) ?? .stillRunning
    }
}
