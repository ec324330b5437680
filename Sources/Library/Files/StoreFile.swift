import CSQLite
import FoundationEssentials
import NewsbellPlatform

/// One of the store's files. Each use makes sure that the connection is to the file that is there now, so a failure
/// is never final: the next use opens the file again.
///
/// The files use SQLite's rollback journal and not its write-ahead log. The log does not work on network file
/// systems, and one that is left beside a restored backup would damage it.
final class StoreFile {
    /// Brings a file from that version to the current one, inside a transaction.
    typealias Upgrade = (Database, _ fromVersion: Int, Purpose) throws -> Void

    enum Purpose {
        case inPlace
        /// The database is a copy in memory, and nothing may be written to the disk.
        case forReading
    }

    /// Nil for a file that is kept in memory.
    let path: String?
    private let schema: Schema
    private let repair: FileRepair.Policy
    private let upgrade: Upgrade
    private var database: Database?
    private var identity: FileIdentity?
    /// Repairs that this pane has made and that nobody has been told of.
    private var repairs: [FileRepair.Report] = []

    init(path: String?, schema: Schema, repair: FileRepair.Policy, upgrade: @escaping Upgrade = { _, _, _ in }) {
        self.path = path
        self.schema = schema
        self.repair = repair
        self.upgrade = upgrade
    }

    /// If the file turns out to be damaged, it is repaired and `body` runs again.
    func use<Value>(_ body: (Database) throws -> Value) throws -> Value {
        do {
            return try attempt(body)
        } catch let error as DatabaseError where error.suggestsDamage {
            guard let path else { throw error }
            if let report = try FileRepair(path: path, schema: schema, policy: repair).repairIfDamaged() {
                repairs.append(report)
            }
            return try attempt(body)
        }
    }

    func takeRepairReports() -> [FileRepair.Report] {
        defer { repairs = [] }
        return repairs
    }

    /// A copy in memory of an older file that cannot be upgraded where it is, as on a read-only or full disk.
    func upgradedCopy() -> Database? {
        guard let path else { return nil }

        let escapedPath = path.replacing("%", with: "%25").replacing("?", with: "%3F").replacing("#", with: "%23")
        let waysToRead: [() throws -> Database] = [
            { try Database(path: path, flags: SQLITE_OPEN_READONLY) },
            {
                // A connection that has the file to itself needs no room on the disk for an index of the log.
                let database = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
                try database.execute(script: "PRAGMA locking_mode = EXCLUSIVE")
                return database
            },
            // On a read-only disk, SQLite must be told that the file cannot change.
            { try Database(path: "file:\(escapedPath)?immutable=1", flags: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI) },
        ]
        for open in waysToRead {
            if let copy = try? upgradedCopy(of: open()) { return copy }
        }
        return nil
    }

    private func upgradedCopy(of source: Database) throws -> Database? {
        // The start has waited for this file once already.
        source.stopWaitingForLocks()
        let version = try source.pragma("user_version")
        guard (1..<schema.currentVersion).contains(version) else { return nil }
        let copy = try Database.inMemory()
        try schema.create(version: version, in: copy)
        _ = try Salvage.copyRows(from: source, to: copy)
        try upgrade(copy, version, .forReading)
        return copy
    }

    private func attempt<Value>(_ body: (Database) throws -> Value) throws -> Value {
        do {
            let database = try connection()
            try bringUpToDate(database)
            return try body(database)
        } catch {
            if path != nil {
                database = nil
            }
            throw error
        }
    }

    private func connection() throws -> Database {
        if let database, identity == path.flatMap(FileIdentity.init) {
            return database
        }
        database = nil
        if let path {
            try? FileManager.default.createDirectory(
                atPath: path.parentFolder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        }
        let opened = try path.map { try Database(path: $0) } ?? .inMemory()
        identity = path.flatMap(FileIdentity.init)
        try checkVersion(of: opened)
        // Version 1 used the log. The switch fails while a pane of that release runs, and is tried at each opening.
        try? opened.executeWithoutWaiting(script: "PRAGMA journal_mode = DELETE")
        try opened.execute(script: "PRAGMA cache_size = -200; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY")
        try waitForDisk(schema.isDurable, in: opened)
        database = opened
        return opened
    }

    /// It runs at each use, since another pane may have upgraded the file, or a backup been copied over it.
    private func bringUpToDate(_ database: Database) throws {
        let version = try checkVersion(of: database)
        guard version < schema.currentVersion else { return }
        // An empty file has nothing to lose, and the first start should not wait for the disk.
        try waitForDisk(schema.isDurable && version > 0, in: database)
        try database.write {
            // Another pane may have done the work while this one waited for the lock.
            switch try checkVersion(of: database) {
            case schema.currentVersion: break
            case 0: try schema.create(version: schema.currentVersion, in: database)
            case let older: try upgrade(database, older, .inPlace)
            }
        }
        try waitForDisk(schema.isDurable, in: database)
    }

    @discardableResult
    private func checkVersion(of database: Database) throws -> Int {
        let version = try database.pragma("user_version")
        guard version <= schema.currentVersion else { throw StoreFileError.newerVersion(file: path?.fileName ?? "") }
        return max(0, version)
    }

    private func waitForDisk(_ isWaiting: Bool, in database: Database) throws {
        try database.execute(script: "PRAGMA synchronous = \(isWaiting ? "EXTRA" : "OFF")")
    }
}

/// Tells a file from another that has taken its name.
private struct FileIdentity: Equatable {
    let device: dev_t
    let inode: ino_t

    init?(path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        device = status.st_dev
        inode = status.st_ino
    }
}

extension String {
    var parentFolder: String { lastIndex(of: "/").map { String(self[..<$0]) } ?? "." }
    var fileName: String { String(split(separator: "/").last ?? "") }
}
