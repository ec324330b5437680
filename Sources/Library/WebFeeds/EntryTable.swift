import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Reads and writes the entries of the web feeds.
struct EntryTable {
    /// Of the entries that have left a feed, the newest this many stay.
    private static let keptAfterLeaving: Int = 500

    let database: Database

    /// It changes whenever any entry does.
    func revision() throws -> Int {
        try database.rows("SELECT number FROM revision") { $0.integer("number") }.first ?? 0
    }

    /// Newest first.
    func identities(in feed: Int) throws -> [EntryIdentity] {
        let query =
            "SELECT key, guid, link, title, stated_time, content_hash FROM entries WHERE feed = :feed ORDER BY time DESC"
        return try database.rows(query, ["feed": feed]) { row in
            var identity = EntryIdentity()
            identity.key = row.text("key") ?? ""
            identity.guid = row.text("guid")
            identity.link = row.text("link")
            identity.title = row.text("title") ?? ""
            identity.statedTime = row.integer("stated_time")
            identity.contentHash = row.text("content_hash") ?? ""
            return identity
        }
    }

    func apply(_ changes: EntryChanges, to feed: Int, now: Timestamp) throws {
        // Written last, a feed's first entry comes first among those of the same time.
        for (identity, story) in changes.writes.reversed() {
            try write(identity, story, to: feed, now: now)
        }
        try database.run("UPDATE feeds SET loaded = 1 WHERE number = :feed", ["feed": feed])
        guard !changes.writes.isEmpty else { return }

        let keys = try database.rows("SELECT key FROM entries WHERE feed = :feed ORDER BY time DESC", ["feed": feed]) {
            $0.text("key")
        }
        for key in keys.filter({ !changes.current.contains($0) }).dropFirst(Self.keptAfterLeaving) {
            try database.run("DELETE FROM entries WHERE key = :key", ["key": key])
        }
        try database.run("UPDATE revision SET number = number + 1")
    }

    func newest(in feeds: [Int], limit: Int) throws -> [EntryList.Row] {
        // For many feeds it is quicker to walk all entries from the newest than to gather and sort theirs.
        let index = feeds.count > 50 ? "entries_by_time" : "entries_by_feed"
        let query = """
            SELECT key, number, feed, link, first_load FROM entries INDEXED BY \(index)
            WHERE feed IN (SELECT value FROM json_each(:feeds)) ORDER BY time DESC, number DESC LIMIT :limit
            """
        return try database.rows(query, ["feeds": JSON(feeds.map { JSON($0) }).text, "limit": limit]) { row in
            EntryList.Row(
                key: row.text("key") ?? "", order: row.integer("number") ?? 0, feed: row.integer("feed") ?? 0,
                link: row.text("link"),
                isFromFirstLoad: row.flag("first_load"))
        }
    }

    func entry(_ key: String) throws -> ArchivedEntry? {
        let query = """
            SELECT service, own.title AS title, url, author, time, publisher, html, address,
                EXISTS (SELECT 1 FROM entries WHERE link = own.link AND feed = own.feed AND key != :key) AS shares_link
            FROM entries AS own JOIN feeds ON feeds.number = own.feed LEFT JOIN bodies ON entry = own.number
            WHERE key = :key
            """
        let entries = try database.rows(query, ["key": key]) { row in
            var story = Story(
                id: StoryID(service: ServiceID(row.text("service") ?? ""), key: key), title: row.text("title") ?? "")
            story.url = row.text("url")
            story.author = row.text("author")
            story.time = row.integer("time")
            story.publisher = row.text("publisher")

            story.text = row.text("html").map(Markup.init(html:))
            story.sharesLink = row.flag("shares_link")
            return ArchivedEntry(story: story, feed: row.text("address") ?? "")
        }
        return entries.first
    }

    func unreadCounts(readKeys: [String], readLinks: [String]) throws -> [String: Int] {
        let query = """
            WITH read (feed, entry) AS (
                SELECT feed, number FROM entries WHERE key IN (SELECT value FROM json_each(:keys))
                UNION SELECT feed, min(number) FROM entries WHERE link IN (SELECT value FROM json_each(:links))
                    GROUP BY link, feed HAVING count(*) = 1)
            SELECT address, (SELECT count(*) FROM entries WHERE feed = feeds.number) - coalesce(read_count, 0) AS unread
            FROM feeds LEFT JOIN (SELECT feed, count(*) AS read_count FROM read GROUP BY feed) ON feed = number
            """
        var counts: [String: Int] = [:]
        let arguments: SQLArguments = [
            "keys": JSON(readKeys.map { JSON($0) }).text, "links": JSON(readLinks.map { JSON($0) }).text,
        ]
        try database.forEachRow(query, arguments) { counts[$0.text("address") ?? ""] = $0.integer("unread") }
        return counts
    }

    private func write(_ identity: EntryIdentity, _ story: Story, to feed: Int, now: Timestamp) throws {
        let numbers = try database.rows(
            """
            INSERT INTO entries (
                key, service, feed, guid, link, stated_time, content_hash, time, seen_at, first_load, title, url, author,
                publisher)
            VALUES (
                :key, :service, :feed, :guid, :link, :stated_time, :hash, :time, :now,
                (SELECT loaded IS NULL FROM feeds WHERE number = :feed), :title, :url, :author, :publisher)
            ON CONFLICT (key) DO UPDATE SET guid = :guid, link = :link, stated_time = :stated_time, content_hash = :hash,
                title = :title, url = :url, author = :author, publisher = :publisher
            WHERE feed = :feed RETURNING number
            """,
            [
                "key": identity.key, "service": story.id.service.name, "feed": feed, "guid": identity.guid,
                "link": identity.link, "stated_time": identity.statedTime, "hash": identity.contentHash,
                "time": story.time ?? Int(now), "now": now, "title": story.title, "url": story.url,
                "author": story.author,
                "publisher": story.publisher,
            ]
        ) { $0.integer("number") }
        guard let number = numbers.first, let html = story.text?.html else { return }
        try database.run("REPLACE INTO bodies (entry, html) VALUES (:entry, :html)", ["entry": number, "html": html])
    }
}
