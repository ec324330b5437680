import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// One web feed's share of an import from another reader.
package struct FeedImport: Sendable {
    /// With any secret masked.
    package let address: String
    package let title: String?
    /// The entries that the library lacks, newest first.
    package var entries: [Entry] = []
    /// The entries that the library has, and that were read in the other reader.
    package var readEntries: [StoryID] = []

    package init(address: String, title: String?) {
        self.address = address
        self.title = title
    }
}

extension Library {
    /// Returns how many of the entries that the library already had were marked read. The call is one transaction.
    package func importEntries(_ feeds: [FeedImport]) async -> Result<Int, Failure> {
        await attempt { session in
            defer { session.file.yieldLock() }
            return try session.file.write { database in
                // With the reader's small page cache, the indexes would be read again and again.
                try database.execute(script: "PRAGMA cache_size = -32000")
                return try feeds.reduce(0) { try $0 + ImportWriter(database: database, now: session.now).write($1) }
            }
        }
    }

    /// Saves the stories that were never saved, each at its own time, and returns how many those were. Their pages are
    /// not fetched.
    package func importSaves(_ stories: [Story]) async -> Result<Int, Failure> {
        await attempt { session in
            let count = try session.file.write { database in
                let saves = SaveTable(database: database)
                let unsaved = "SELECT 1 FROM states WHERE story = :id AND was_unsaved"
                let missing = try stories.filter {
                    try saves.story($0.id) == nil && database.integer(unsaved, ["id": $0.id]) == nil
                }
                for story in missing {
                    try saves.save(story, at: min(session.now, story.time.map(Timestamp.init) ?? session.now))
                    try saves.noteCopied(story.id)
                }
                return missing.count
            }
            session.updateSpareSaves()
            return count
        }
    }

    /// Whether any stored entry has one of these. See `EntryFingerprint.readKey`.
    package func hasEntry(withReadKeyAmong keys: Set<String>) async -> Bool {
        await read { try !ImportWriter(database: $0, now: 0).entries(withReadKeys: keys).isEmpty } ?? false
    }

    /// Marks the entries with these keys read, now or at their feed's first fetch. Returns how many were marked now.
    package func importReadKeys(_ keys: Set<String>) async -> Result<Int, Failure> {
        await attempt { session in
            try session.file.write { try ImportWriter(database: $0, now: session.now).markRead(keys) }
        }
    }
}

private struct ImportWriter {
    let database: Database
    let now: Timestamp

    func write(_ feed: FeedImport) throws -> Int {
        let source = SourceID(address: feed.address)
        try database.run(
            "INSERT OR IGNORE INTO feeds (number, address, title, subscribed_at) VALUES (:feed, :address, :title, :now)",
            ["feed": source, "address": feed.address, "title": feed.title, "now": now])
        let table = EntryTable(source: source, database: database)
        let sharedLinks = try table.sharedLinks(adding: feed.entries)
        try table.write(feed.entries[...], sharedLinks: sharedLinks, isBacklog: true, now: now)
        let query = "SELECT number FROM states WHERE story = :story AND NOT (is_read OR was_marked_unread)"
        return try markRead(numbers: feed.readEntries.compactMap { try database.integer(query, ["story": $0]) })
    }

    func entries(withReadKeys keys: Set<String>) throws -> [Int] {
        let query = """
            SELECT number, guid, link, CASE WHEN coalesce(guid, link) IS NULL
                THEN (SELECT title FROM items WHERE number = entries.number) END AS title FROM entries
            """
        return try database.rows(query) { row in
            var fingerprint = EntryFingerprint()
            fingerprint.guid = row.text("guid")
            fingerprint.link = row.text("link")
            fingerprint.title = row.text("title") ?? ""
            return keys.contains(fingerprint.readKey) ? row.integer("number") : nil
        }
    }

    func markRead(_ keys: Set<String>) throws -> Int {
        for key in keys.sorted() {
            try database.run("INSERT OR IGNORE INTO awaited_reads VALUES (:key, :now)", ["key": key, "now": now])
        }
        let query =
            "SELECT number FROM states WHERE number IN (SELECT value FROM json_each(:numbers)) AND NOT (is_read OR was_marked_unread)"
        return try markRead(numbers: database.rows(query, ["numbers": entries(withReadKeys: keys)]) { $0.firstInteger })
    }

    private func markRead(numbers: [Int]) throws -> Int {
        guard !numbers.isEmpty else { return 0 }
        try StateTable(database: database).markRead(numbers: numbers, at: nil, batch: nil)
        return numbers.count
    }
}
