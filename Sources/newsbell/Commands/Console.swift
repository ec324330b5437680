import SystemCalls
import Text

/// Standard output and standard error, for the commands that print.
enum Console {
    /// Writes a line at once. A reader that has gone, as `head` does, ends the program quietly.
    static func print(_ line: String) {
        guard !write(line + "\n", to: STDOUT_FILENO) else { return }
        if errno == EPIPE { _exit(0) }
        complain("cannot write the output: \(String(cString: strerror(errno)))")
        _exit(1)
    }

    static func complain(_ message: String) {
        for line in message.split(separator: "\n") { _ = write("newsbell: \(line.cleanedLine)\n", to: STDERR_FILENO) }
    }

    /// For a bell or a notification, which have no place in a pipe.
    static func sendToTerminal(_ sequence: String) {
        if isatty(STDOUT_FILENO) == 1 { _ = write(sequence, to: STDOUT_FILENO) }
    }

    static func finish(printing text: String) -> Never {
        print(text)
        exit(0)
    }

    /// Ends the program when `command` does, with status 1 unless it succeeded.
    static func run(_ command: @escaping @Sendable () async -> Bool) -> Never {
        Task { _exit(await command() ? 0 : 1) }
        // Asking for no events leaves only the output's closing to end the wait.
        var output = pollfd(fd: STDOUT_FILENO, events: 0, revents: 0)
        while poll(&output, 1, -1) < 1 {}
        _exit(0)
    }

    private static func write(_ text: String, to descriptor: Int32) -> Bool {
        var rest = Array(text.utf8)
        while !rest.isEmpty {
            let count = SystemCalls.write(descriptor, rest, rest.count)
            guard count >= 0 || errno == EINTR || errno == EAGAIN else { return false }
            rest.removeFirst(max(0, count))
        }
        return true
    }
}
