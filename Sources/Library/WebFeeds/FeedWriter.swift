import NewsbellModel
import NewsbellPlatform

/// Writes fetched web feeds in transactions of a bounded size, so that a first load never holds up a save.
///
/// Small updates share a transaction, since each commit waits for the disk. A large update is split. Its validators
/// go in with its last entries, so a feed that was written only in part is fetched again.
final class FeedWriter: Sendable {
    private struct Job {
        var update: FeedUpdate
        let completion: CheckedContinuation<String?, Never>
        var sharedLinks: Set<String>?
    }

    private static let entriesPerTransaction: Int = 500

    private let jobs: Locked<[Job]> = Locked([])

    var hasJobs: Bool { jobs.withLock { !$0.isEmpty } }

    /// `completion` is given the cause of a failure, or nil. Returns whether the queue was empty.
    func add(_ update: FeedUpdate, completion: CheckedContinuation<String?, Never>) -> Bool {
        jobs.withLock { jobs in
            jobs.append(Job(update: update, completion: completion))
            return jobs.count == 1
        }
    }

    /// Makes one transaction.
    func writeSome(to file: LibraryFile, now: Timestamp) {
        let waiting = jobs.current
        var finished = waiting.prefix(1)
        var unfinished: Job?
        var failure: String?
        do {
            let result = try file.write { try Self.write(waiting, to: $0, now: now) }
            finished = waiting.prefix(result.finishedCount)
            unfinished = result.unfinished
        } catch {
            finished = waiting[...]
            failure = error.storageReason
        }
        jobs.withLock { jobs in
            jobs.removeFirst(finished.count)
            unfinished.map { jobs[0] = $0 }
        }
        for job in finished {
            job.completion.resume(returning: failure)
        }
    }

    private static func write(_ jobs: [Job], to database: Database, now: Timestamp) throws -> (
        finishedCount: Int, unfinished: Job?
    ) {
        var room = entriesPerTransaction
        for (index, var job) in jobs.enumerated() {
            let table = EntryTable(source: SourceID(address: job.update.address), database: database)
            let sharedLinks = try job.sharedLinks ?? table.sharedLinks(adding: job.update.entries)
            // The oldest entries are last in a feed, and go in first.
            let part = job.update.entries.suffix(room)
            try table.write(part, sharedLinks: sharedLinks, isBacklog: table.isUnfetched(), now: now)
            room -= part.count
            guard part.count == job.update.entries.count else {
                job.update.entries.removeLast(part.count)
                job.sharedLinks = sharedLinks
                return (index, job)
            }
            try FeedTable(database: database).write(job.update)
            try job.update.currentKeys.map(table.finishFetch)
        }
        return (jobs.count, nil)
    }
}
