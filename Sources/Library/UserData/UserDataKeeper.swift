import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Keeps `newsbell.db` and this pane's copy of it in step, whatever happens to the file.
///
/// What cannot be written waits in the backlog. If the file is deleted, replaced or repaired, the copy is written
/// into the new one.
final class UserDataKeeper {
    let file: StoreFile
    /// What the file holds, with the backlog applied.
    private(set) var data: UserData = UserData()
    /// Why the file could not be used at the last try.
    private(set) var failure: String?
    /// What has happened to the file during this run.
    private(set) var history: String?

    private let cacheFile: StoreFile
    private let leftovers: Leftovers
    private let clock: any TimeSource
    private var backlog: Backlog = Backlog()
    /// The file's revision when this pane last read or wrote it.
    private var revision: Revision?
    /// Whether the file may hold something that `data` does not.
    private var needsReading: Bool = true
    private var needsRestoring: Bool = false
    private var hasUnreportedNews: Bool = false
    private var hasReadOlderFile: Bool = false
    private var savesInSpareCopy: [StoryID: Timestamp]?
    /// Their writes are in the backlog, and their files go once that has been written.
    private var adoptedLeftovers: [Leftovers.Leftover] = []
    /// Why there will never be a file, if that is so.
    private let standingFailure: String?

    init(file: StoreFile, cacheFile: StoreFile, standingFailure: String?, clock: any TimeSource) {
        self.standingFailure = standingFailure
        self.file = file
        self.cacheFile = cacheFile
        self.clock = clock
        leftovers = Leftovers(folder: file.path?.parentFolder)
    }

    /// Whether the file lacks something that this pane has.
    var isBehind: Bool { !backlog.isEmpty || needsRestoring || failure != nil }

    func record(_ writes: [UserWrite]) {
        data.apply(writes)
        backlog.append(writes)
    }

    /// Whether `data` has been read anew since the last call.
    func takeNews() -> Bool {
        defer { hasUnreportedNews = false }
        return hasUnreportedNews
    }

    /// Reads what other panes have written, and writes the backlog.
    func synchronize() {
        failure = standingFailure
        guard failure == nil else { return }
        do {
            try readIfChanged()
            restoreFromSpareIfFileIsNew()
            try writeIfBehind()
        } catch {
            failure = error.storeReason
            readOlderFileInPlace()
            return
        }
        leftovers.remove(adoptedLeftovers)
        adoptedLeftovers = []
        updateSpareCopy()
    }

    func note(_ error: DatabaseError) {
        failure = error.storeReason
    }

    /// Takes in what earlier runs could not write before they ended.
    func adoptLeftovers() {
        guard adoptedLeftovers.isEmpty else { return }
        adoptedLeftovers = leftovers.find()
        for leftover in adoptedLeftovers {
            record(leftover.data.writesToRestore(now: clock.now.wallTime))
        }
    }

    /// See `FeedStore.claim`. Without the file, ringing twice is better than not at all.
    func claim(_ alert: Alert, quietSince: Timestamp) -> Bool {
        let isWon = try? file.use { database in
            try database.write {
                let isWon = try MarkTables(database: database).claim(alert, quietSince: quietSince)
                if isWon {
                    try UserTables(database: database).advanceRevision()
                }
                return isWon
            }
        }
        return isWon ?? true
    }

    func prune(now: Timestamp) {
        try? file.use { database in
            let tables = UserTables(database: database)
            try database.write { try tables.prune(now: now) }
            try tables.dropRetiredTable()
        }
        needsReading = true
    }

    /// A last try at the end of the run. What the user made and is still unwritten is set aside for the next start.
    func finish() -> UnwrittenChanges? {
        synchronize()
        guard let failure else { return nil }
        let writes = (restoringWrites + backlog.writes).filter { !$0.isAutomatic }
        var unwritten = UnwrittenChanges(writes: writes, stories: data.keptStories, reason: failure)
        guard !unwritten.isEmpty else { return nil }
        unwritten.areAdditionsKept = leftovers.keep(writes)
        if unwritten.areAdditionsKept {
            leftovers.remove(adoptedLeftovers)
        }
        return unwritten
    }

    private var restoringWrites: [UserWrite] {
        needsRestoring ? data.writesToRestore(now: clock.now.wallTime) : []
    }

    private func readIfChanged() throws {
        try file.use { database in
            try database.read {
                let tables = UserTables(database: database)
                try compare(with: tables.revision())
                // The copy must not be replaced before it has been written into a new file.
                guard needsReading, !needsRestoring else { return }
                var newer = try tables.userData()
                newer.apply(backlog.writes)
                data.replace(with: newer)
                needsReading = false
                hasUnreportedNews = true
            }
        }
    }

    private func writeIfBehind() throws {
        guard !backlog.isEmpty || needsRestoring else { return }
        do {
            try write { _ in true }
        } catch let error as DatabaseError where error.isDiskFull && !needsRestoring {
            // There may still be room for the few changes that the user made.
            try write { !$0.isAutomatic }
            backlog.removeUsersOwn()
            throw error
        }
        backlog = Backlog()
        needsRestoring = false
        if needsReading {
            // The write has succeeded, so a failure here is left for the next time.
            try? readIfChanged()
        }
    }

    private func write(only isIncluded: (UserWrite) -> Bool) throws {
        revision = try file.use { database in
            try database.write {
                let tables = UserTables(database: database)
                try compare(with: tables.revision())
                let isInStep = try tables.write(restoringWrites + backlog.writes.filter(isIncluded))
                needsReading = needsReading || !isInStep
                try tables.advanceRevision()
                return try tables.revision()
            }
        }
    }

    /// Notes what the file's revision says has happened since this pane last looked.
    private func compare(with current: Revision) {
        for report in file.takeRepairReports() {
            noteRepair(report)
        }
        if let revision, !current.follows(revision) {
            needsRestoring = true
            savesInSpareCopy = nil
            history = history ?? "newsbell.db was replaced, so the saves and marks were written to it again"
        }
        needsReading = needsReading || current != revision
        revision = current
    }

    private func noteRepair(_ report: FileRepair.Report) {
        var loss = DamageAccount(report)
        if loss.touchesSaves {
            loss.spareSaveCount = restoreFromSpare()
        }
        history = loss.sentence
        needsReading = true
        // This pane may have read what the file has now lost.
        needsRestoring = needsRestoring || (revision != nil && !report.incompleteTables.isEmpty)
    }

    /// The file may have been deleted or emptied while no pane ran. SQLite takes that for a first start.
    private func restoreFromSpareIfFileIsNew() {
        guard savesInSpareCopy == nil, history == nil else { return }
        let origin = try? cacheFile.use { try SpareSaves(database: $0).origin() }
        guard let origin, origin != revision?.file else { return }
        let count = restoreFromSpare()
        if count > 0 {
            history = "newsbell.db was missing or replaced; \(count.counting("save")) came back from the spare copy"
        }
    }

    /// Returns how many saves the spare copy has.
    private func restoreFromSpare() -> Int {
        guard let spare = try? cacheFile.use({ try SpareSaves(database: $0).read() }) else { return 0 }
        backlog.prepend(spare.writesToRestore(now: clock.now.wallTime))
        needsReading = true
        return spare.marks.saved.count
    }

    /// A file of version 1 that cannot be upgraded for now still shows its saves.
    private func readOlderFileInPlace() {
        guard revision == nil, !hasReadOlderFile else { return }
        hasReadOlderFile = true
        guard let copy = file.upgradedCopy(), let older = try? UserTables(database: copy).userData() else { return }
        data = older
        data.apply(backlog.writes)
        hasUnreportedNews = true
    }

    private func updateSpareCopy() {
        guard savesInSpareCopy != data.marks.saved, !needsReading, let revision else { return }
        // A failure leaves the copy as it was, to be tried again next time.
        try? cacheFile.use { database in
            try database.write { try SpareSaves(database: database).update(to: data, from: revision) }
            savesInSpareCopy = data.marks.saved
        }
    }
}
