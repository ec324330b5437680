import CSQLite

struct DatabaseError: Error {
    let code: Int32
    let message: String

    /// A lock or a faulty disk can cause these codes too, so they are no proof.
    var suggestsDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }

    var isLocked: Bool { code == SQLITE_BUSY }

    var isDiskFull: Bool { code == SQLITE_FULL }

    /// Whether the same may well succeed later.
    var isTemporary: Bool { [SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR].contains(code) }
}

/// Why one of the store's files cannot be used, where SQLite itself has no complaint.
enum StoreFileError: Error {
    case newerVersion(file: String)
    case damagedAndLeftAlone(file: String)
    case cannotReplace(file: String, reason: String)
}

extension Error {
    /// For the user.
    var storeReason: String {
        switch self as any Error {
        case let error as DatabaseError: error.message
        case StoreFileError.newerVersion(let file): "a newer newsbell wrote \(file); upgrade to use it"
        case StoreFileError.damagedAndLeftAlone(let file): "\(file) is damaged; the reader will repair it"
        case StoreFileError.cannotReplace(let file, let reason): "\(file) is damaged and cannot be replaced: \(reason)"
        default: "\(self)"
        }
    }
}
