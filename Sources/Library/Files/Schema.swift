/// The format of a database file. SQLite's `user_version` holds the version that a file has.
struct Schema {
    let version: Int
    /// Creates the current version's tables in an empty file.
    let tables: String
    /// Whether a commit waits for the disk. If not, a power cut may damage the file.
    let isDurable: Bool
    /// In order. A released migration is never edited.
    var migrations: [Migration] = []
    /// Runs on each new connection.
    var connectionSetup: String = ""
    /// Makes the tables agree with each other after a repair has lost rows from the named ones.
    var mend: (Database, _ incompleteTables: Set<String>) throws -> Void = { _, _ in }

    func create(in database: Database) throws {
        try database.execute(script: tables + "PRAGMA user_version = \(version);")
    }

    /// Brings a file to the current version. Each migration is one transaction, so a kill leaves a whole version.
    func upgrade(_ database: Database, named file: String) throws {
        while case let found = try database.version(), found != version {
            guard found < version else { throw FileError.newerVersion(of: file) }
            let migration = migrations.first { $0.from == found }
            guard found == 0 || migration != nil else {
                throw FileError(message: "no release of newsbell wrote \(file)")
            }
            try migration?.prepare()
            try database.write {
                // Another process may have done the work while this one waited for the lock.
                guard try database.version() == found else { return }
                guard let migration else { return try create(in: database) }
                try migration.run(database)
                try database.execute(script: "PRAGMA user_version = \(migration.to)")
            }
        }
    }
}

struct Migration {
    let from: Int
    let to: Int
    /// Runs before the transaction, and must be safe to repeat.
    var prepare: () throws -> Void = {}
    let run: (Database) throws -> Void
}
