import NewsbellPlatform
import NewsbellText

/// Standard output and standard error, for the commands that print.
enum Console {
    /// Writes a line unbuffered. A closed pipe, as after `head`, ends the program quietly.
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

    /// Shows a long command's progress on one line of the terminal. Nil clears the line.
    static func showProgress(_ text: String?) {
        if isatty(STDERR_FILENO) == 1 {
            Descriptor.write("\r\u{1B}[K" + (text ?? ""), to: STDERR_FILENO)
        }
    }

    /// Sends a bell or a notification, but only to a terminal and never into a pipe.
    static func sendToTerminal(_ sequence: String) {
        if isatty(STDOUT_FILENO) == 1 {
            Descriptor.write(sequence, to: STDOUT_FILENO)
        }
    }

    /// Runs a command that changes something. The command finishes even if its output is closed.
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

    /// Runs a command that only prints. The program also ends when its output is closed.
    static func run(_ command: @escaping @Sendable () async -> Bool) -> Never {
        start(command)
        // With no events requested, `poll` returns only when the output closes.
        var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
        while poll(&output, 1, -1) < 1 {}
        _exit(0)
    }
}
