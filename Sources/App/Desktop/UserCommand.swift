import NewsbellPlatform
import NewsbellText

extension Desktop {
    /// Starts a user's command detached from the terminal, and returns immediately. Text from the network reaches the
    /// command only through `input` and `variables`, never through the command line.
    /// - Parameters:
    ///   - command: The script for `sh -c`.
    ///   - input: The command's standard input.
    ///   - variables: Extra environment variables.
    ///   - whenFinished: Called with the reason for failure, or nil on success, usually on another thread.
    package func start(
        userCommand command: String, input: String, variables: [String: String],
        whenFinished: @escaping @Sendable (String?) -> Void
    ) {
        guard let inputFile = Platform.makeMemoryFile(holding: Array(input.utf8)) else {
            return whenFinished("it could not be started")
        }
        defer { close(inputFile) }
        // Errors go to a file, because a closed pipe would kill the command's background programs with SIGPIPE.
        let errorFile = Platform.makeMemoryFile(holding: [])
        let child = ChildProcess(
            ["/bin/sh", "-c", command], environment: environment.merging(variables) { $1 },
            attachment: .detached(input: inputFile, errors: errorFile))

        DetachedThread.start {
            let ending = child?.waitForEnding()
            let lastWords = errorFile.flatMap(Self.lastLine).map { ": " + $0 } ?? ""
            _ = errorFile.map(close)
            switch ending {
            case .status(0): whenFinished(nil)
            case .status(let status): whenFinished("status \(status)\(lastWords)")
            case .signal(let number): whenFinished("signal \(number)\(lastWords)")
            case nil: whenFinished("it could not be started")
            }
        }
    }

    private static func lastLine(in file: Int32) -> String? {
        lseek(file, max(0, lseek(file, 0, SEEK_END) - 1000), SEEK_SET)
        let text = String(decoding: Descriptor.readAvailable(from: file) ?? [], as: UTF8.self)
        return text.split(whereSeparator: \.isNewline).last?.cleanedLine.limited(to: 200).nonEmpty
    }
}
