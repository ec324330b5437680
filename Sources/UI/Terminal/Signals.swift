import NewsbellPlatform

/// Forwards signals to a pipe, and puts the terminal right if the program crashes.
enum Signals {
    private static let forwarded: [Int32] = [SIGWINCH, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT]
    private static let crashes: [Int32] = [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE]

    // Unsafe because a C handler can reach only globals. Each is written once, before its handler is installed.
    nonisolated(unsafe) private static var pipe: WakePipe?
    nonisolated(unsafe) private static var savedModes: UnsafeMutablePointer<termios>?
    nonisolated(unsafe) private static var resetSequence: UnsafeMutablePointer<CChar>?

    /// Must come before ncurses starts, which otherwise installs handlers of its own.
    static func forward(to pipe: WakePipe) {
        self.pipe = pipe
        // On the heap, since Swift lays out a global `termios` three bytes shorter than C does.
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
        // The program cannot end in good order until `body` returns, so a request to end must wait for that.
        signal(SIGALRM, SIG_IGN)
        body()
        signal(SIGALRM, SIG_DFL)
        forward(SIGTSTP)
    }

    /// Call it once the terminal has been given back, so that the rest of the ending has the time it needs.
    static func cancelForcedEnd() {
        signal(SIGALRM, SIG_IGN)
    }

    private static func forward(_ number: Int32) {
        signal(number) { number in
            let interruptedError = errno
            if number == SIGTERM || number == SIGHUP {
                Signals.makeSureOfEnding()
            }
            Signals.pipe?.wake(with: UInt8(number))
            errno = interruptedError
        }
    }

    /// The main thread may be stuck in a write to a terminal that takes no output.
    private static func makeSureOfEnding() {
        // Starting the output undoes Ctrl-S only after a stop of the program's own.
        tcflow(STDOUT_FILENO, TCOOFF)
        tcflow(STDOUT_FILENO, TCOON)
        // If that does not free it, the alarm ends the program.
        alarm(3)
    }
}
