import CLibc

/// A lock that one process holds at a time. The system releases it when the process ends, however that happens.
package final class FileLock: Sendable {
    private let descriptor: Int32

    /// Nil if another holds the lock. Where the file cannot be made or locked, everyone gets it.
    package init?(path: String) {
        descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        if descriptor >= 0, lock_exclusively_without_waiting(descriptor) != 0, errno == EWOULDBLOCK { return nil }
    }

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }
}
