import CLibc

/// Keeps two processes from replacing a file in the same folder at once.
package enum FolderLock {
    private static let attempts: Int = 300
    private static let pauseMicroseconds: UInt32 = 10_000

    /// Runs `body` with the lock, or without it after three seconds: the holder may be suspended, or the file system
    /// may have no locks.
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
