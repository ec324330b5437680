import CSQLite
import FoundationEssentials
import SystemCalls

/// Opens the database, and keeps the reader running whatever state the file is in.
final class StoreFile {
    private let path: String?
    /// Whether a damaged file is moved aside, to make room for a new one.
    private let repairs: Bool
    private var database: Database?
    private var inode: ino_t?
    /// Lasts for the run.
    private(set) var warning: String?

    /// - Parameter path: Nil keeps everything in memory.
    init(path: String?, repairs: Bool) {
        self.path = path
        self.repairs = repairs
    }

    func use<Value>(_ body: (Database) throws -> Value) throws -> Value {
        do {
            return try body(try opened())
        } catch let error as DatabaseError where error.isDamage {
            moveAside()
            return try body(try opened())
        }
    }

    private func opened() throws -> Database {
        let database = try database ?? open()
        self.database = database
        return database
    }

    private func open() throws -> Database {
        guard let path, warning?.hasPrefix(Self.notSaving) != true else {
            return try migrated(Database(path: ":memory:"))
        }
        do {
            let folder = String(path[..<(path.lastIndex(of: "/") ?? path.startIndex)])
            try? FileManager.default.createDirectory(
                atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
            let database = try Database(path: path)
            inode = Self.inode(of: path)
            return try migrated(database)
        } catch is Schema.NewerVersion {
            warning = "\(Self.notSaving): a newer newsbell wrote newsbell.db; upgrade to use it"
        } catch let error as DatabaseError where !error.isDamage {
            warning = Self.warning(for: error)
            if let readable = readOnly(path) { return readable }
        }
        return try open()
    }

    /// SQLite reads a write-ahead file on a read-only disk only when told that it cannot change.
    private func readOnly(_ path: String) -> Database? {
        let escaped = path.replacing("%", with: "%25").replacing("?", with: "%3F").replacing("#", with: "%23")
        guard
            let database = try? Database(
                path: "file:\(escaped)?immutable=1", flags: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI),
            (try? Schema.version(of: database)) == Schema.migrations.count
        else { return nil }
        return database
    }

    private func migrated(_ database: Database) throws -> Database {
        try Schema.migrate(database)
        return database
    }

    private func moveAside() {
        defer { database = nil }
        // If the file is another by now, a second pane has already replaced it.
        guard let path, Self.inode(of: path) == inode else { return }
        let suffix = (1...).lazy.map { ".damaged-\($0)" }.first { access(path + $0, F_OK) != 0 } ?? ""
        guard repairs, rename(path, path + suffix) == 0 else {
            let outlook = repairs ? " and cannot be moved" : "; the reader will move it aside"
            warning = "\(Self.notSaving): newsbell.db is damaged\(outlook)"
            return
        }
        for companion in ["-wal", "-shm"] { rename(path + companion, path + suffix + companion) }
        warning = "the store was damaged; it is kept as newsbell.db\(suffix)"
    }

    private static let notSaving: String = "not saving"

    static func warning(for error: any Error) -> String {
        "\(notSaving): \((error as? DatabaseError)?.message ?? "\(error)")"
    }

    private static func inode(of path: String) -> ino_t? {
        var status = stat()
        return stat(path, &status) == 0 ? status.st_ino : nil
    }
}
