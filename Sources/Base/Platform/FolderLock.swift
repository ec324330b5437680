import CLibc

/// Keeps two panes from replacing a file in the same folder at once.
package enum FolderLock {
    private static let attempts: Int = 300
    private static let pauseMicroseconds: UInt32 = 10_000

    /// Runs `body` with the lock. Where none can be had within three seconds, as when its holder has been
    /// suspended or the file system has no locks, `body` runs without it.
    package static func holding<Value, Failure: Error>(
        _ folder: String, _ body: () throws(Failure) -> Value
    ) throws(Failure) -> Value {
        let descriptor = open(folder, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { return try body() }
        defer { close(descriptor) }
        for _ in 0..<attempts {
            if lock_exclusively_without_waiting(descriptor) == 0 || errno != EWOULDBLOCK { break }
            usleep(pauseMicroseconds)
        }
        return try body()
    }
}
