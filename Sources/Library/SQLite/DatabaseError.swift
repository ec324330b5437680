import CSQLite
import NewsbellModel

struct DatabaseError: Error {
    let code: Int32
    let message: String

    /// A lock or a faulty disk can cause these codes too, so they are no proof of damage.
    var suggestsDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
    var isLocked: Bool { code == SQLITE_BUSY }
    var isDiskFull: Bool { code == SQLITE_FULL }
    /// Whether a retry may succeed.
    var isTemporary: Bool { [SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR].contains(code) }
}

/// A reason not to use a file that SQLite itself could open.
struct FileError: Error {
    let message: String

    static func newerVersion(of file: String) -> FileError {
        FileError(message: "a newer newsbell wrote \(file); upgrade to use it")
    }
}

extension Error {
    /// The cause, worded for the user.
    var storageReason: String {
        (self as? DatabaseError)?.message ?? (self as? FileError)?.message ?? "\(self)"
    }

    var asFailure: Failure { .refused(advice: storageReason) }
}
