import NewsbellModel
import NewsbellPlatform

/// Reads and writes the entries of one web feed.
struct EntryTable {
    /// Of the entries that have left a feed, a fetch is compared with this many. An older one that comes back is
    /// still recognised by its key, unless the site has rewritten it.
    private static let comparedAfterLeaving: Int = 2000
    private static let entriesOfFeed: String = "states AS s JOIN entries USING (number) WHERE s.feed = :feed"

    let source: SourceID
    let database: Database

    /// Newest first.
    func fingerprints(includingAll: Bool) throws -> [EntryFingerprint] {
        let query = """
            SELECT story, guid, entries.link AS link, stated_time, content_hash,
                (SELECT title FROM items WHERE number = s.number) AS title
            FROM \(Self.entriesOfFeed) AND has_left = :has_left ORDER BY s.time DESC LIMIT :limit
            """
        return try [(false, Int.max), (true, includingAll ? .max : Self.comparedAfterLeaving)].flatMap {
            hasLeft, limit in
            try database.rows(query, ["feed": source, "has_left": hasLeft, "limit": limit]) { row in
                var fingerprint = EntryFingerprint()
                fingerprint.key = row.storyID("story")?.key ?? ""
                fingerprint.guid = row.text("guid")
                fingerprint.link = row.text("link")
                fingerprint.title = row.text("title") ?? ""
                fingerprint.statedTime = row.integer("stated_time")
                fingerprint.contentHash = row.text("content_hash") ?? ""
                return fingerprint
            }
        }
    }

    /// Whether the feed has yet to be fetched. The entries that it has then are its backlog.
    func isUnfetched() throws -> Bool {
        try database.integer("SELECT loaded FROM feeds WHERE number = :feed", ["feed": source]) == nil
    }

    /// A backlog is not unseen, and never rings.
    func write(_ entries: ArraySlice<Entry>, sharedLinks: Set<String>, isBacklog: Bool, now: Timestamp) throws {
        guard !entries.isEmpty else { return }
        // Written last, a feed's first entry comes first among those of the same time.
        let numbers = try entries.reversed().map { entry in
            try write(
                entry, hasOwnLink: !sharedLinks.contains(entry.fingerprint.link ?? ""), isBacklog: isBacklog, now: now)
        }
        for link in sharedLinks.intersection(entries.compactMap(\.fingerprint.link)) {
            try database.run(
                "UPDATE states SET link = NULL WHERE link = :link AND +feed = :feed", ["link": link, "feed": source])
        }
        let states = StateTable(database: database)
        let written = "number IN (SELECT value FROM json_each(:numbers))"
        if isBacklog {
            let read = try database.rows("SELECT number FROM states WHERE \(written) AND is_read", ["numbers": numbers])
            {
                $0.firstInteger
            }
            try states.markRead(numbers: read, at: nil, batch: nil)
        }
        try states.shareMarks(where: "s." + written, ["numbers": numbers])
        try states.flagRepeats(where: "link IN (SELECT link FROM states WHERE \(written))", ["numbers": numbers])
        try FolderReceiver(database: database, now: now).markNewStories()
        try ChangeLog(database: database).add(.entries, source: source)
    }

    /// The links that several of the feed's entries will have, once these are written.
    func sharedLinks(adding entries: [Entry]) throws -> Set<String> {
        guard !entries.isEmpty else { return [] }
        var links: [String: String] = [:]
        try database.forEachRow("SELECT story, entries.link AS link FROM \(Self.entriesOfFeed)", ["feed": source]) {
            row in
            links[row.storyID("story")?.key ?? ""] = row.text("link")
        }
        for entry in entries {
            links[entry.fingerprint.key] = entry.fingerprint.link
        }
        var seen: Set<String> = []
        return Set(links.values.filter { !seen.insert($0).inserted })
    }

    /// Notes which entries the feed still has. Those are never pruned.
    func finishFetch(currentKeys: Set<String>) throws {
        let moved = try database.rows("SELECT number, story, has_left FROM \(Self.entriesOfFeed)", ["feed": source]) {
            row in
            currentKeys.contains(row.storyID("story")?.key ?? "") == row.flag("has_left") ? row.integer("number") : nil
        }
        try database.run(
            "UPDATE entries SET has_left = NOT has_left WHERE number IN (SELECT value FROM json_each(:numbers))",
            ["numbers": moved])
        try database.run("UPDATE feeds SET loaded = 1 WHERE number = :feed", ["feed": source])
    }

    /// An edited entry keeps its time, so that it keeps its place in lists. Only the first fetch corrects an imported one.
    private func write(_ entry: Entry, hasOwnLink: Bool, isBacklog: Bool, now: Timestamp) throws -> Int {
        var story = entry.story
        var number = 0
        let fingerprint = entry.fingerprint
        let arguments: SQLArguments = [
            "story": story.id, "feed": source, "time": story.time ?? Int(now), "backlog": isBacklog, "now": now,
            "own_link": hasOwnLink ? fingerprint.link : nil, "link": fingerprint.link, "guid": fingerprint.guid,
            "stated_time": fingerprint.statedTime, "hash": fingerprint.contentHash, "read": entry.isRead,
            "read_key": isBacklog ? fingerprint.readKey : nil, "hidden_at": entry.isHidden ? now : nil,
        ]
        try database.forEachRow(
            """
            INSERT INTO states (story, link, is_entry, is_unseen, feed, time, hidden_at, is_read)
            VALUES (:story, :own_link, 1, NOT :backlog, :feed, :time, :hidden_at,
                :read OR EXISTS (SELECT 1 FROM awaited_reads WHERE key = :read_key))
            ON CONFLICT DO UPDATE SET link = :own_link, is_entry = 1, feed = :feed, 
                time = iif(:backlog AND :stated_time IS NOT NULL, :time, coalesce(time, :time))
            RETURNING number, time
            """, arguments
        ) { row in
            number = row.integer("number") ?? 0
            story.time = row.integer("time")
        }
        try database.run(
            """
            INSERT INTO entries (number, feed, guid, link, stated_time, content_hash, stored_at, is_backlog)
            VALUES (:number, :feed, :guid, :link, :stated_time, :hash, :now, :backlog)
            ON CONFLICT DO UPDATE SET guid = :guid, link = :link, stated_time = :stated_time, content_hash = :hash
            """, arguments + ["number": number])
        try ItemTable(database: database).write(story, as: number)
        try database.run(
            "INSERT OR IGNORE INTO unindexed SELECT number FROM items WHERE number = :number AND kept_at IS NOT NULL",
            ["number": number])
        return number
    }
}
