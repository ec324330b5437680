import CLibc
import Glibc
import Threading

/// Another program, started without a shell.
struct ChildProcess: Sendable {
    enum Attachment {
        /// In a session of its own, with these descriptors in place of /dev/null.
        case detached(input: Int32? = nil, output: Int32? = nil)
        case terminal
    }

    private let id: pid_t

    /// Nil if the program cannot be started.
    init?(_ arguments: [String], environment: [String: String], _ attachment: Attachment = .detached()) {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        var flags = Int16(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK)
        if case .detached(let input, let output) = attachment {
            flags |= spawn_in_new_session
            for (target, source) in [(STDIN_FILENO, input), (STDOUT_FILENO, output), (STDERR_FILENO, nil)] {
                if let source {
                    posix_spawn_file_actions_adddup2(&actions, source, target)
                } else {
                    posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0)
                }
            }
        }
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1)
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, flags)

        let argv = arguments.map { strdup($0) }
        let envp = environment.map { strdup("\($0)=\($1)") }
        defer { for string in argv + envp { free(string) } }
        var id: pid_t = 0
        guard let program = arguments.first,
            posix_spawnp(&id, program, &actions, &attributes, argv + [nil], envp + [nil]) == 0
        else { return nil }
        self.id = id
    }

    /// Blocks until it ends, and tells whether it succeeded.
    func wait() -> Bool {
        var status: Int32 = 0
        while waitpid(id, &status, 0) < 0 { guard errno == EINTR else { return false } }
        return status == 0
    }

    /// Waits on a thread of its own, so that no zombie is left.
    func whenFinished(_ body: @escaping @Sendable (_ succeeded: Bool) -> Void = { _ in }) {
        DetachedThread.start { body(wait()) }
    }

    func kill() {
        Glibc.kill(id, SIGKILL)
    }

    /// A descriptor that reads as these bytes. Unlike a pipe, it never makes the writer wait.
    static func input(_ bytes: [UInt8]) -> Int32? {
        let descriptor = memfd_create("input", 0)
        guard descriptor >= 0 else { return nil }
        guard pwrite(descriptor, bytes, bytes.count, 0) == bytes.count else {
            close(descriptor)
            return nil
        }
        return descriptor
    }
}
