import CSQLite
import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// `newsbell.db`, and the changes that are waiting to be written to it. No change of the user's is ever dropped.
///
/// If the file cannot be opened at all, a database in memory stands in until it can. `Recovery` deals with a file
/// that is damaged, deleted or replaced.
final class LibraryFile {
    /// Nil where nothing is kept on disk.
    let folder: String?
    let recovery: Recovery
    /// Why the last flush failed.
    private(set) var failure: String?
    /// False if the last flush could not even read the file.
    private(set) var isReadable: Bool = true
    private(set) var backlog: Backlog = Backlog()

    private let file: DatabaseFile
    private let clock: any TimeSource
    private let hasHome: Bool
    private var standIn: Database?
    private var hasFlushed: Bool = false
    private var marker: ListMarker?

    init(location: Library.Location, cache: Cache, repairs: Bool, clock: any TimeSource) {
        let path = location.folder.map { $0 + "/" + Library.fileName }
        folder = location.folder
        hasHome = location != .nowhere
        file = DatabaseFile(
            path: path, schema: .library(at: path, cache: cache.file), repair: repairs ? .keepOriginal : .leaveAlone)
        recovery = Recovery(file: file, cache: cache)
        self.clock = clock
    }

    /// The user's changes that are not on disk.
    var unwritten: [MarkChange] { hasStandIn ? recovery.replayLog.changes : backlog.changes.filter(\.isByUser) }
    var hasStandIn: Bool { standIn != nil }

    /// If the read meets damage or a replaced file, it is made again once the lost saves have been brought back.
    func read<Value>(_ body: (Database) throws -> Value) throws -> Value {
        let value = try use { database in try database.read { try body(database) } }
        guard recovery.needsInspection else { return value }
        flush()
        return try use { database in try database.read { try body(database) } }
    }

    /// For a write that fails if it cannot be made now. Marks go through `record`.
    func write<Value>(_ body: (Database) throws -> Value) throws -> Value {
        try use { database in try database.write { try body(database) } }
    }

    func use<Value>(_ body: (Database) throws -> Value) throws -> Value {
        if !hasFlushed {
            flush()
        }
        return try standIn.map(body) ?? file.use(body)
    }

    func record(_ changes: [MarkChange]) {
        backlog.append(changes)

    }

    /// Pauses between the transactions of a long job, so that a process that is waiting for the lock gets it.
    func yieldLock() {
        if folder != nil {
            usleep(2000)
        }
    }

    /// Writes the backlog, up to and including one transaction of a mark on a list. Returns what was written.
    @discardableResult
    func flush() -> [MarkChange] {
        hasFlushed = true
        failure = nil
        isReadable = false
        var written: [MarkChange] = []
        do {
            guard hasHome else { throw FileError(message: "neither HOME nor XDG_DATA_HOME is set") }
            try file.use { database in
                try recovery.inspect(database, replacing: standIn)
                standIn = nil
                isReadable = true
                backlog.prepend(recovery.takeChangesToRestore())
                try writeBacklog(to: database, written: &written)
                try recovery.mergeSideFiles(into: database)
            }
        } catch {
            failure = error.storageReason
            if !recovery.hasSeenFile, (error as? DatabaseError)?.isLocked != true {
                standIn = standIn ?? makeStandIn()
            }
            isReadable = isReadable || standIn != nil
            try? standIn.map { try writeBacklog(to: $0, written: &written) }
        }
        return written
    }

    private func writeBacklog(to database: Database, written: inout [MarkChange]) throws {
        let changes = backlog.changesBeforeListMark
        do {
            try write(changes, to: database)
        } catch let error as DatabaseError where error.isDiskFull {
            // There may still be room for the few changes that the user made.
            try write(changes.filter(\.isByUser), to: database)
            backlog.replaceFirst(changes.count, with: changes.filter { !$0.isByUser })
            written += changes.filter(\.isByUser)
            try recovery.noteWritten(changes, to: database)
            throw error
        }
        backlog.replaceFirst(changes.count, with: [])
        written += changes
        try recovery.noteWritten(changes, to: database)
        try continueListMark(in: database)
    }

    private func write(_ changes: [MarkChange], to database: Database) throws {
        guard !changes.isEmpty else { return }
        try database.write { try changes.forEach(ChangeWriter(database: database, now: clock.now.wallTime).write) }
    }

    private func continueListMark(in database: Database) throws {
        // After a failure the marker starts again, since its place may be past rows that were not written.
        let current = marker.take().flatMap { $0.works(on: database) ? $0 : nil }
        guard let change = backlog.changes.first, let current = current ?? ListMarker(change, in: database) else {
            return
        }
        defer { if marker == nil { current.close() } }
        let rows = try database.read(current.nextRows)
        guard !rows.isEmpty else {
            backlog.replaceFirst(1, with: [])
            return try recovery.noteWritten([change], to: database)
        }
        try database.write { try current.write(rows) }
        marker = current
        yieldLock()
    }

    /// An older file that cannot be migrated where it is, as on a full or read-only disk, still shows its saves.
    private func makeStandIn() -> Database? {
        func prepared(_ database: Database) throws -> Database {
            try Schema.library().upgrade(database, named: Library.fileName)
            try database.execute(script: Schema.listTables)
            return database
        }
        let copy = try? file.path.map { path in
            let original = try Database(path: path, flags: SQLITE_OPEN_READWRITE)
            // In this mode SQLite needs no room on the disk to read the write-ahead log of version 1.
            try original.execute(script: "PRAGMA locking_mode = EXCLUSIVE")
            return try original.version() < Schema.library().version ? prepared(original.copyToMemory()) : nil
        }
        return copy ?? (try? prepared(.inMemory()))
    }
}
