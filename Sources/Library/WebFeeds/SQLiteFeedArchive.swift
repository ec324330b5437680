import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// `feeds.db`. It has a file and a worker of its own, so that storing many feeds never delays a save.
package final class SQLiteFeedArchive: FeedArchive {
    private let worker: Worker = Worker()
    private let files: Locked<Files>

    private struct Files {
        var file: StoreFile
        var prunedAt: Timestamp = 0
    }

    /// The file is opened on first use.
    package init(_ location: SQLiteStore.Location) {
        files = Locked(
            Files(
                file: StoreFile(
                    path: location.folder.map { $0 + "/feeds.db" }, schema: .webFeeds, repair: .discardOriginal)))
    }

    /// Runs `body` while this pane holds no lock on the file. See `SQLiteStore.whileIdle`.
    package func whileIdle(_ body: () -> Void) {
        files.withLock { _ in body() }
    }

    package func states() async -> [String: FeedRecord] {
        await read { try $0.records() } ?? [:]
    }

    package func claim(at time: Timestamp, choose: @escaping @Sendable ([String: FeedRecord]) -> [String]) async
        -> [String]
    {
        await perform { files in
            let needsPruning = abs(time - files.prunedAt) > .day
            files.prunedAt = needsPruning ? time : files.prunedAt
            func claim(in file: StoreFile) throws -> [String] {
                try Self.write(to: file) { tables in
                    let chosen = choose(try tables.records())
                    try tables.claim(chosen, at: time)
                    if needsPruning {
                        try tables.pruneForsakenFeeds(now: time)
                    }
                    return chosen
                }
            }
            do {
                return try claim(in: files.file)
            } catch let error as DatabaseError where error.isLocked {
                return []
            } catch {
                // Where the file cannot be written, the feeds are still read, for this run.
                files.file = StoreFile(path: nil, schema: .webFeeds, repair: .leaveAlone)
                return (try? claim(in: files.file)) ?? []
            }
        }
    }

    package func store(_ record: FeedRecord, for feed: String, changes: (@Sendable ([EntryIdentity]) -> EntryChanges)?)
        async -> String?
    {
        await perform { files in
            do {
                try Self.write(to: files.file) { tables in
                    let number = try tables.write(record, of: feed)
                    guard let changes else { return }
                    let entries = EntryTable(database: tables.database)
                    try entries.apply(
                        changes(try entries.identities(in: number)), to: number, now: record.checkedAt ?? 0)
                }
                return nil
            } catch {
                return error.storeReason
            }
        }
    }

    package func newest(in feeds: [String], limit: Int, unlessAt revision: Int?) async -> EntryList? {
        await read { tables in
            let entries = EntryTable(database: tables.database)
            let current = try entries.revision()
            guard current != revision else { return nil }
            return EntryList(rows: try entries.newest(in: tables.numbers(of: feeds), limit: limit), revision: current)
        } ?? nil
    }

    package func entry(_ key: String) async -> ArchivedEntry? {
        await read { try EntryTable(database: $0.database).entry(key) } ?? nil
    }

    package func unreadCounts(readKeys: [String], readLinks: [String]) async -> [String: Int] {
        await read { try EntryTable(database: $0.database).unreadCounts(readKeys: readKeys, readLinks: readLinks) }
            ?? [:]
    }

    private static func write<Value>(to file: StoreFile, _ body: (FeedTable) throws -> Value) throws -> Value {
        try file.use { database in try database.write { try body(FeedTable(database: database)) } }
    }

    private func read<Value: Sendable>(_ body: @escaping @Sendable (FeedTable) throws -> Value) async -> Value? {
        await perform { files in
            try? files.file.use { database in try database.read { try body(FeedTable(database: database)) } }
        }
    }

    private func perform<Value: Sendable>(_ body: @escaping @Sendable (inout Files) -> Value) async -> Value {
        await worker.result { self.files.withLock { body(&$0) } }
    }
}
