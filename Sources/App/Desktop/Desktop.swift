import Dispatch
import NewsbellPlatform

/// The user's surroundings, and the way to run other programs in them.
package struct Desktop: Sendable {
    enum RunResult: Equatable {
        case notInstalled
        case succeeded
        case failed
        /// It has not ended yet, and is left to run.
        case stillRunning
    }

    /// What other programs inherit.
    let environment: [String: String]

    /// - Parameters:
    ///   - environment: This program's own.
    ///   - secretVariables: Those that no other program may see.
    package init(environment: [String: String], secretVariables: [String] = []) {
        self.environment = environment.filter { !secretVariables.contains($0.key) }
    }

    var hasX11: Bool { isSet("DISPLAY") }
    var hasWayland: Bool { isSet("WAYLAND_DISPLAY") }
    var hasDisplay: Bool { hasX11 || hasWayland }
    var isInTmux: Bool { isSet("TMUX") }

    /// Runs a program away from the terminal. It blocks for a few seconds at most.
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
    /// Blocks until the program ends or the time is up. `failedLater` is told if it fails soon after that.
    /// A failure hours later is a crash, and says nothing about what the program was started for.
    func result(within patience: Seconds, failedLater: @escaping @Sendable () -> Void = {}) -> Desktop.RunResult {
        // Whichever thread is first sets it.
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
        _ = ended.wait(timeout: .now() + patience)
        return result.exchange(.stillRunning) ?? .stillRunning
    }
}
