import NewsbellPlatform
import NewsbellText

/// Standard output and standard error, for the commands that print.
enum Console {
    /// Writes a line at once. A reader that has gone, as `head` does, ends the program quietly.
    static func print(_ line: String) {
        if Descriptor.write(line + "\n", to: STDOUT_FILENO) { return }
        if errno == EPIPE { _exit(0) }
        complain("cannot write the output: \(Descriptor.lastError)")
        _exit(1)
    }

    static func complain(_ message: String) {
        for line in message.split(separator: "\n") {
            Descriptor.write("newsbell: \(line.cleanedLine)\n", to: STDERR_FILENO)
        }
    }

    /// Shows how a long command is getting on, in one line of a terminal. Nil clears that line.
    static func showProgress(_ text: String?) {
        if isatty(STDERR_FILENO) == 1 {
            Descriptor.write("\r\u{1B}[K" + (text ?? ""), to: STDERR_FILENO)
        }
    }

    /// For a bell or a notification, which have no place in a pipe.
    static func sendToTerminal(_ sequence: String) {
        if isatty(STDOUT_FILENO) == 1 {
            Descriptor.write(sequence, to: STDOUT_FILENO)
        }
    }

    /// For a command that changes something. It runs to its end even if nobody reads its output.
    static func runToEnd(_ command: @escaping @Sendable () async -> Bool) -> Never {
        start(command)
        while true { pause() }
    }

    /// Ends the program when `command` does, with status 1 unless it succeeded.
    private static func start(_ command: @escaping @Sendable () async -> Bool) {
        Task {
            let succeeded = await command()
            _exit(succeeded ? 0 : 1)
        }
    }

    /// For a command that only prints. It also ends once nobody reads its output.
    static func run(_ command: @escaping @Sendable () async -> Bool) -> Never {
        start(command)
        // Asking for no events leaves only the output's closing to end the wait.
        var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
        while poll(&output, 1, -1) < 1 {}
        _exit(0)
    }
}
