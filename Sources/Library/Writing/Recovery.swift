import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Notices that `newsbell.db` has been damaged, deleted or replaced, and brings back what it can.
///
/// There are three sources. The connection to a deleted file can still read all of it. The cache has a spare copy of
/// the saves. The replay log has the changes that the user made in this run.
final class Recovery {
    /// After a failed merge, the next waits this many times as long as that one took, since a merge holds the lock.
    private static let mergeBackOff: Double = 10

    /// What has happened to the file during this run, for the user.
    private(set) var notice: String?
    private(set) var replayLog: ReplayLog = ReplayLog()

    private let file: DatabaseFile
    private let cache: Cache
    /// As of this process's last look or write.
    private var revision: ChangeLog.Revision?
    private var changesToRestore: [MarkChange] = []
    /// A deleted library or a stand-in, whose contents belong in the file.
    private var predecessor: Database?
    private var mayHaveSideFiles: Bool = true
    private var failedMerge: (error: any Error, retryAt: Seconds)?

    init(file: DatabaseFile, cache: Cache) {
        self.file = file
        self.cache = cache
    }

    var hasSeenFile: Bool { revision != nil }
    /// Whether a read has repaired or replaced the file since the last `inspect`.
    var needsInspection: Bool { file.hasUnreportedChanges }

    func noteWritten(_ changes: [MarkChange], to database: Database) throws {
        replayLog.add(changes)
        if hasSeenFile {
            revision = try ChangeLog(database: database).revision()
        }
    }

    func takeChangesToRestore() -> [MarkChange] {
        defer { changesToRestore = [] }
        return changesToRestore
    }

    /// Compares the file with what this process last knew of it.
    func inspect(_ database: Database, replacing standIn: Database?) throws {
        let current = try ChangeLog(database: database).revision()
        let displaced = file.takeDisplacedConnection()
        if let report = file.takeRepairReports().last.map(DamageReport.init) {
            notice = report.sentence + (report.isAnyLost ? restore(in: database) : "")
        } else if let revision, !current.follows(revision) {
            predecessor = displaced
            notice = "newsbell.db was replaced, so the saves and marks were written to it again"
            _ = restore(in: database)
        } else if revision == nil, let origin = spare({ try $0.origin() }), origin != current.library {
            // The file was deleted or emptied while no reader ran, which looks to SQLite like a first start.
            notice = restore(in: database).nonEmpty.map { "newsbell.db was missing or replaced" + $0 }
        } else if standIn != nil {
            changesToRestore = replayLog.replay
        } else {
            try replayLog.dropOutdatedChanges(in: database, at: current)
        }
        predecessor = standIn ?? predecessor
        revision = current
    }

    /// Takes in the files of older releases, changes that were set aside, and the contents of a deleted library.
    func mergeSideFiles(into database: Database) throws {
        guard mayHaveSideFiles || predecessor != nil, let folder = file.path?.parentFolder else { return }
        let start = Platform.secondsSinceBoot
        if let failedMerge, start < failedMerge.retryAt { throw failedMerge.error }
        do {
            try setAsidePredecessor(in: folder, locking: database)
            for sideFile in SideFile.all(in: folder) {
                notice = try sideFile.merge(into: database) ?? notice
            }
            mayHaveSideFiles = false
        } catch let error as DatabaseError where error.isTemporary && !error.isLocked {
            failedMerge = (error, start + Self.mergeBackOff * (Platform.secondsSinceBoot - start))
            throw error
        }
    }

    private func setAsidePredecessor(in folder: String, locking database: Database) throws {
        guard let old = predecessor else { return }
        do {
            // Without the lock, the old connection could mistake another process's journal for its own, and apply it.
            try database.write { try SideFile.create(in: folder) { try old.run("VACUUM INTO :path", ["path": $0]) } }
        } catch let error as DatabaseError where !error.isTemporary {
            // The old file is unreadable, so the spare copy and the replay log are all there is.
        }
        predecessor = nil
        mayHaveSideFiles = true
    }

    /// Queues the spare saves and the replay log. Returns a clause that says how many saves the file had lost.
    private func restore(in database: Database) -> String {
        let lost = (spare { try $0.changes() } ?? []).filter { change in
            guard case .saved(let story, _) = change else { return false }
            let isListed = try? database.integer("SELECT 1 FROM saves WHERE id = :id", ["id": story.id])
            return isListed == nil
        }
        changesToRestore = lost + replayLog.replay
        // The replayed changes are added again once they are written.
        replayLog = ReplayLog()
        return lost.isEmpty ? "" : "; \(lost.count.counting("save")) came back from the spare copy"
    }

    private func spare<Value>(_ body: (SpareSaves) throws -> Value?) -> Value? {
        cache.read { try body(SpareSaves(database: $0.database)) }
    }
}
