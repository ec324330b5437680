import NewsbellPlatform
import NewsbellProviderKit

extension Schema {
    /// `feeds.db`: the web feeds' states and entries.
    static let webFeeds: Schema = Schema(
        versions: [
            """
            CREATE TABLE feeds (
                number INTEGER PRIMARY KEY, address TEXT NOT NULL UNIQUE, title TEXT, moved_to TEXT, etag TEXT,
                last_modified TEXT, body_hash TEXT, checked_at REAL, confirmed_at REAL, claimed_at REAL,
                suggested_interval REAL, paused_until REAL, error TEXT, failures INTEGER, unreachable INTEGER,
                gone INTEGER, loaded INTEGER);
            CREATE TABLE entries (
                number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, service TEXT NOT NULL, feed INTEGER NOT NULL,
                guid TEXT, link TEXT, stated_time INTEGER, content_hash TEXT NOT NULL, time INTEGER NOT NULL,
                seen_at REAL NOT NULL, first_load INTEGER NOT NULL, title TEXT NOT NULL, url TEXT, author TEXT,
                publisher TEXT);
            CREATE INDEX entries_by_feed ON entries (feed, time);
            CREATE INDEX entries_by_time ON entries (time, number, feed);
            CREATE INDEX entries_by_link ON entries (link, feed);
            CREATE TABLE bodies (entry INTEGER PRIMARY KEY, html TEXT NOT NULL);
            CREATE TRIGGER bodies_follow AFTER DELETE ON entries BEGIN DELETE FROM bodies WHERE entry = old.number; END;
            CREATE TABLE revision (only INTEGER PRIMARY KEY CHECK (only = 1), number INTEGER NOT NULL);
            INSERT INTO revision (only, number) VALUES (1, random() >> 8);
            """
        ], isDurable: false)
}

/// Reads and writes the states of the web feeds.
struct FeedTable {
    /// A feed that has not been asked for in this time is no longer subscribed to. It is long, so that an absence
    /// loses no entries.
    private static let forsakenAfter: Seconds = 180 * .day

    let database: Database

    func records() throws -> [String: FeedRecord] {
        let query = """
            SELECT address, title, moved_to, etag, last_modified, body_hash, checked_at, confirmed_at, claimed_at,
                suggested_interval, paused_until, error, failures, unreachable, gone FROM feeds
            """
        var records: [String: FeedRecord] = [:]
        try database.forEachRow(query) { row in
            func time(_ column: String) -> Timestamp? { row.value(column) == .null ? nil : row.real(column) }
            var record = FeedRecord()
            record.title = row.text("title")
            record.movedTo = row.text("moved_to")
            record.etag = row.text("etag")
            record.lastModified = row.text("last_modified")
            record.bodyHash = row.text("body_hash")
            record.checkedAt = time("checked_at")
            record.confirmedAt = time("confirmed_at")
            record.claimedAt = time("claimed_at")
            record.suggestedInterval = row.real("suggested_interval")
            record.pausedUntil = time("paused_until")
            record.error = row.text("error")
            record.failures = row.integer("failures") ?? 0
            record.wasUnreachable = row.flag("unreachable")
            record.isGone = row.flag("gone")
            records[row.text("address") ?? ""] = record
        }
        return records
    }

    func numbers(of feeds: [String]) throws -> [Int] {
        var numbers: [Int] = []
        try database.forEachRow(
            "SELECT number FROM feeds WHERE address = :feed", parameter: "feed", values: feeds.map(\.sqlValue)
        ) {
            numbers.append($0.integer("number") ?? 0)
        }
        return numbers
    }

    func claim(_ feeds: [String], at time: Timestamp) throws {
        for feed in feeds {
            try database.run(
                "INSERT INTO feeds (address, claimed_at) VALUES (:feed, :time) ON CONFLICT DO UPDATE SET claimed_at = :time",
                ["feed": feed, "time": time])
        }
    }

    /// It ends the feed's claim, and returns its number.
    func write(_ record: FeedRecord, of feed: String) throws -> Int {
        try database.run("INSERT OR IGNORE INTO feeds (address) VALUES (:feed)", ["feed": feed])
        try database.run(
            """
            UPDATE feeds SET title = :title, moved_to = :moved_to, etag = :etag, last_modified = :last_modified,
                body_hash = :body_hash, checked_at = :checked_at, confirmed_at = :confirmed_at, claimed_at = NULL,
                suggested_interval = :interval, paused_until = :paused_until, error = :error, failures = :failures,
                unreachable = :unreachable, gone = :gone
            WHERE address = :feed
            """,
            [
                "feed": feed, "title": record.title, "moved_to": record.movedTo, "etag": record.etag,
                "last_modified": record.lastModified, "body_hash": record.bodyHash, "checked_at": record.checkedAt,
                "confirmed_at": record.confirmedAt,
                "interval": record.suggestedInterval, "paused_until": record.pausedUntil, "error": record.error,
                "failures": record.failures, "unreachable": record.wasUnreachable, "gone": record.isGone,
            ])
        return try numbers(of: [feed]).first ?? 0
    }

    /// A feed that is gone is not asked for, and keeps its entries all the same.
    func pruneForsakenFeeds(now: Timestamp) throws {
        let forsaken = "SELECT number FROM feeds WHERE NOT gone AND max(checked_at, coalesce(claimed_at, 0)) < :time"
        try database.run("DELETE FROM entries WHERE feed IN (\(forsaken))", ["time": now - Self.forsakenAfter])
        try database.run("DELETE FROM feeds WHERE number IN (\(forsaken))", ["time": now - Self.forsakenAfter])
    }
}
