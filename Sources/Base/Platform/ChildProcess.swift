import CLibc

/// Another program, started without a shell.
package struct ChildProcess: Sendable {
    package enum Attachment {
        /// In a session of its own, with these descriptors in place of /dev/null.
        case detached(input: Int32? = nil, output: Int32? = nil, errors: Int32? = nil)
        /// Sharing this program's terminal, apart from any `output`.
        case terminal(output: Int32? = nil)
    }

    package enum Ending: Equatable, Sendable {
        case status(Int32)
        case signal(Int32)
    }

    private let id: pid_t

    /// Nil if the program cannot be started.
    package init?(_ arguments: [String], environment: [String: String], attachment: Attachment = .detached()) {
        guard let program = arguments.first else { return nil }
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }

        var flags = Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK)
        if case .detached(let input, let output, let errors) = attachment {
            flags |= spawn_in_new_session
            Self.connect(STDIN_FILENO, to: input, in: &actions)
            Self.connect(STDOUT_FILENO, to: output, in: &actions)
            Self.connect(STDERR_FILENO, to: errors, in: &actions)
        } else if case .terminal(let output?) = attachment {
            Self.connect(STDOUT_FILENO, to: output, in: &actions)
        }
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1)
        posix_spawnattr_setflags(&attributes, flags)
        Self.resetSignals(in: &attributes)

        let argumentStrings = arguments.map { strdup($0) }
        let variableStrings = environment.map { name, value in strdup("\(name)=\(value)") }
        defer {
            for string in argumentStrings + variableStrings { free(string) }
        }
        var id: pid_t = 0
        let error = posix_spawnp(&id, program, &actions, &attributes, argumentStrings + [nil], variableStrings + [nil])
        guard error == 0 else { return nil }
        self.id = id
    }

    /// Blocks until the program ends, and returns whether it succeeded.
    @discardableResult
    package func wait() -> Bool {
        waitForEnding() == .status(0)
    }

    /// Blocks until the program ends. Nil if its exit status is unavailable.
    package func waitForEnding() -> Ending? {
        var status: Int32 = 0
        while waitpid(id, &status, 0) < 0 {
            guard errno == EINTR else { return nil }
        }
        let signal = status & 0x7F
        return signal == 0 ? .status((status >> 8) & 0xFF) : .signal(signal)
    }

    /// Waits on a separate thread, so that no zombie is left.
    package func whenFinished(_ body: @escaping @Sendable (_ succeeded: Bool) -> Void = { _ in }) {
        DetachedThread.start { body(wait()) }
    }

    /// Call only before `wait` has returned, since the process id may be reused afterwards.
    package func kill() {
        Glibc.kill(id, SIGKILL)
    }

    private static func connect(_ target: Int32, to source: Int32?, in actions: inout posix_spawn_file_actions_t) {
        if let source {
            posix_spawn_file_actions_adddup2(&actions, source, target)
        } else {
            posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0)
        }
    }

    /// A child would otherwise inherit the signals that this program blocks or ignores.
    private static func resetSignals(in attributes: inout posix_spawnattr_t) {
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
    }
}
