import NewsbellPlatform
import NewsbellText

extension Desktop {
    /// Starts one of the user's commands away from the terminal, and returns at once. Remote text reaches it only
    /// through `input` and `variables`, and never in the command line.
    /// - Parameters:
    ///   - command: For `sh -c`.
    ///   - input: Its standard input.
    ///   - variables: Added to its environment.
    ///   - whenFinished: Told, on another thread, why it failed, or nil.
    package func start(
        userCommand command: String, input: String, variables: [String: String],
        whenFinished: @escaping @Sendable (String?) -> Void
    ) {
        guard let inputFile = Platform.makeMemoryFile(holding: Array(input.utf8)) else {
            return whenFinished("it could not be started")
        }
        defer { close(inputFile) }
        // A pipe would end, by SIGPIPE, a program that the command leaves running.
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
