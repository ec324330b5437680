import FoundationEssentials
import NewsbellPlatform

/// A database file that may be created, migrated, damaged or replaced at any time.
///
/// Each use connects to the file that is at the path now, so no failure is final. The file has a rollback journal:
/// a write-ahead log does not work on a network file system, and one left beside a restored backup would damage it.
final class DatabaseFile {
    /// Nil for a database in memory.
    let path: String?
    private let schema: Schema
    private let repair: FileRepair.Policy
    private var database: Database?
    private var identity: FileIdentity?
    private var hasFailed: Bool = false
    private var repairs: [FileRepair.Report] = []
    private var displaced: Database?

    init(path: String?, schema: Schema, repair: FileRepair.Policy) {
        self.path = path
        self.schema = schema
        self.repair = repair
    }

    /// If the file turns out to be damaged, it is repaired and `body` runs again.
    func use<Value>(_ body: (Database) throws -> Value) throws -> Value {
        do {
            return try attempt(body)
        } catch let error as DatabaseError where error.suggestsDamage {
            guard let path else { throw error }
            if let report = try FileRepair(path: path, schema: schema, policy: repair).repairIfDamaged() {
                repairs.append(report)
                database = nil
            }
            return try attempt(body)
        }
    }

    var hasUnreportedChanges: Bool { !repairs.isEmpty || displaced != nil }

    /// The repairs that this process has made since the last call.
    func takeRepairReports() -> [FileRepair.Report] {
        defer { repairs = [] }
        return repairs
    }

    /// The connection to a file that has since been deleted or replaced. It can still read that file.
    func takeDisplacedConnection() -> Database? {
        displaced.take()
    }

    private func attempt<Value>(_ body: (Database) throws -> Value) throws -> Value {
        do {
            let database = try connection()
            // Another process may have upgraded the file since the last use, or a backup may have been copied over it.
            if try database.version() != schema.version {
                try upgrade(database)
            }
            return try body(database)
        } catch {
            hasFailed = path != nil && (error as? DatabaseError)?.isLocked != true
            throw error
        }
    }

    private func connection() throws -> Database {
        let isSameFile = identity == path.flatMap(FileIdentity.init)
        if let database, isSameFile, !hasFailed { return database }
        if !isSameFile, let database {
            displaced = database
        }
        database = nil
        if let path {
            try? FileManager.default.createDirectory(
                atPath: path.parentFolder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        }
        let opened = try path.map { try Database(path: $0) } ?? .inMemory()
        identity = path.flatMap(FileIdentity.init)
        // Writing pages out before the commit costs a wait for the disk each time, so up to 4 MiB of them are held.
        try opened.execute(
            script:
                "PRAGMA cache_size = -500; PRAGMA cache_spill = 1000; PRAGMA secure_delete = OFF; PRAGMA temp_store = MEMORY"
        )
        try opened.execute(script: schema.connectionSetup + waitingForDisk(schema.isDurable))
        database = opened
        hasFailed = false
        return opened
    }

    private func upgrade(_ database: Database) throws {
        let version = try database.version()
        if version < schema.version {
            // An empty file has nothing to lose, and the first start should not wait for the disk.
            try database.execute(
                script: "PRAGMA journal_mode = DELETE;" + waitingForDisk(schema.isDurable && version > 0))
        }
        defer { try? database.execute(script: waitingForDisk(schema.isDurable)) }
        try schema.upgrade(database, named: path?.fileName ?? "")
    }

    private func waitingForDisk(_ isWaiting: Bool) -> String {
        "PRAGMA synchronous = \(isWaiting ? "EXTRA" : "OFF");"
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
    var isExistingFile: Bool { access(self, F_OK) == 0 }

    /// Deletes the database at this path, and its journal.
    func removeDatabase() {
        for suffix in [""] + FileRepair.journalSuffixes {
            unlink(self + suffix)
        }
    }
}
