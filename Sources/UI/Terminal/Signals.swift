import NewsbellPlatform

/// Forwards signals to a pipe, and restores the terminal if the program crashes.
enum Signals {
    private static let forwarded: [Int32] = [SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT]
    private static let crashes: [Int32] = [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE]

    // Unsafe because a C handler can reach only globals. Each is written once, before its handler is installed.
    nonisolated(unsafe) private static var pipe: WakePipe?
    nonisolated(unsafe) private static var savedModes: UnsafeMutablePointer<termios>?
    nonisolated(unsafe) private static var resetSequence: UnsafeMutablePointer<CChar>?

    /// Call this before starting ncurses, which otherwise installs its own handlers.
    static func forward(to pipe: WakePipe) {
        self.pipe = pipe
        // The modes are on the heap because Swift lays out a global `termios` three bytes shorter than C does.
        savedModes = .allocate(capacity: 1)
        tcgetattr(STDIN_FILENO, savedModes)
        for number in forwarded {
            forward(number)
        }
    }

    static func restoreOnCrash(sending sequence: String) {
        resetSequence = strdup(sequence)
        for number in crashes {
            signal(number) { number in
                if let sequence = Signals.resetSequence {
                    write(STDOUT_FILENO, sequence, strlen(sequence))
                }
                tcsetattr(STDIN_FILENO, TCSANOW, Signals.savedModes)
                signal(number, SIG_DFL)
                raise(number)
            }
        }
    }

    /// While `body` runs, Ctrl-Z stops this program along with any child, as the shell expects of a job.
    static func allowingStop(_ body: () -> Void) {
        signal(SIGTSTP, SIG_DFL)
        // A clean exit is impossible until `body` returns, so the alarm that forces an exit is ignored.
        signal(SIGALRM, SIG_IGN)
        body()
        signal(SIGALRM, SIG_DFL)
        forward(SIGTSTP)
    }

    /// Disarms the forced exit. Call this once the terminal is restored, so that shutdown is not cut short.
    static func cancelForcedEnd() {
        signal(SIGALRM, SIG_IGN)
    }

    private static func forward(_ number: Int32) {
        signal(number) { number in
            let interruptedError = errno
            if number == SIGTERM || number == SIGHUP {
                Signals.armForcedExit()
            }
            Signals.pipe?.wake(with: UInt8(number))
            errno = interruptedError
        }
    }

    /// Ensures an exit even if the main thread is blocked writing to a terminal that accepts no output.
    private static func armForcedExit() {
        // TCOON undoes Ctrl-S only after the program's own TCOOFF.
        tcflow(STDOUT_FILENO, TCOOFF)
        tcflow(STDOUT_FILENO, TCOON)
        // If the main thread stays blocked, the alarm kills the program.
        alarm(3)
    }
}
