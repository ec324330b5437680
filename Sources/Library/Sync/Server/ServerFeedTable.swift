import NewsbellModel
import NewsbellPlatform

/// Reads and writes the server's subscriptions. A feed keeps the name that it first had in the library, until the
/// server gives it another address.
struct ServerFeedTable {
    struct Row {
        let feed: ServerFeed
        let url: String
        /// False until a round has fetched all of the feed's entries. Those are its backlog.
        let isLoaded: Bool
    }

    let database: Database

    /// By stream.
    func rows() throws -> [String: Row] {
        var rows: [String: Row] = [:]
        try database.forEachRow("SELECT * FROM server_feeds") { row in
            rows[row.text("stream") ?? ""] = ServerFeed(row).map {
                Row(feed: $0, url: row.text("url") ?? "", isLoaded: row.flag("is_loaded"))
            }
        }
        return rows
    }

    func streams() throws -> [String: (address: String, url: String)] {
        try rows().mapValues { ($0.feed.address, $0.url) }
    }

    /// With the waiting requests applied.
    func feeds(of account: String) throws -> [ServerFeed] {
        let query = """
            SELECT address, title, groups FROM server_feeds, server WHERE account = :account ORDER BY title COLLATE NOCASE, address
            """
        var feeds = try database.rows(query, ["account": account], read: ServerFeed.init)
        try ServerRequestTable(database: database).requests().forEach { feeds.apply($0) }
        return feeds
    }

    /// Returns how many feeds were added, changed or removed. A removed feed's entries and saves stay in the library.
    func take(_ listed: [ListedFeed], now: Timestamp) throws -> Int {
        var unlisted = try rows()
        var changeCount = 0
        for feed in listed {
            let known = unlisted.removeValue(forKey: feed.stream)?.feed
            guard known == nil || known?.title != feed.title || known?.groups != feed.groups else { continue }
            try write(feed, replacing: known, now: now)
            changeCount += 1
        }
        // The loss of the newest entry is the sign of a restore, unless its feed was removed from here.
        let newestStream = try database.rows("SELECT stream FROM server_entries ORDER BY id DESC LIMIT 1") {
            $0.text("stream")
        }.first
        if let lost = newestStream.flatMap({ unlisted[$0] }),
            try !ServerRequestTable(database: database).requests().contains(where: {
                $0.feed.address == lost.feed.address
            })
        {
            try ServerTable(database: database).raiseStage(to: .merging)
        }
        for stream in unlisted.keys {
            try database.run("DELETE FROM server_feeds WHERE stream = :stream", ["stream": stream])
        }
        if !unlisted.isEmpty {
            try database.run("DELETE FROM server_entries WHERE stream NOT IN (SELECT stream FROM server_feeds)")
        }
        changeCount += unlisted.count
        if changeCount > 0 {
            try ServerTable(database: database).noteChangedFeeds()
        }
        return changeCount
    }

    /// Marks all feeds loaded, and renames those that moved. Renaming waits for the round's end, since a restored
    /// server may reuse a feed's id.
    func complete(_ listed: [ListedFeed], localAddresses: Set<String>) throws {
        try database.run("UPDATE server_feeds SET is_loaded = 1 WHERE NOT is_loaded")
        let rows = try rows()
        let feeds = FeedTable(database: database)
        for feed in listed {
            guard let row = rows[feed.stream], row.url != feed.url, !localAddresses.contains(row.feed.address),
                try feeds.rename(row.feed.address, to: feed.address)
            else { continue }
            try database.run(
                "UPDATE server_feeds SET url = :url, address = :address WHERE stream = :stream",
                ["url": feed.url, "address": feed.address, "stream": feed.stream])
            try ServerTable(database: database).noteChangedFeeds()
        }
    }

    private func write(_ feed: ListedFeed, replacing known: ServerFeed?, now: Timestamp) throws {
        let address = known?.address ?? feed.address
        let arguments: SQLArguments = [
            "stream": feed.stream, "url": feed.url, "address": address, "title": feed.title, "now": now,
            "groups": feed.groups.joined(separator: "\n"), "feed": SourceID(address: address),
        ]
        try database.run(
            """
            INSERT INTO server_feeds (stream, url, address, title, groups) VALUES (:stream, :url, :address, :title, :groups)
            ON CONFLICT DO UPDATE SET title = :title, groups = :groups
            """, arguments)
        // A local subscription to the same feed is no longer polled, so its last failure would show for good.
        try database.run(
            """
            INSERT INTO feeds (number, address, title, subscribed_at) VALUES (:feed, :address, :title, :now)
            ON CONFLICT DO UPDATE SET title = coalesce(:title, title), subscribed_at = :now, error = NULL, failures = 0,
                failing_since = NULL, gone = 0, loaded = NULL
            """, arguments)
        guard try database.integer("SELECT 1 FROM states WHERE feed = :feed LIMIT 1", arguments) != nil else { return }
        if known == nil {
            // The entries that are here already may be read on the server.
            try ServerTable(database: database).raiseStage(to: .listing)
        }
        if let title = feed.title, title != known?.title {
            try FeedTable(database: database).setTitle(title, of: address)
            try ChangeLog(database: database).add(.entries, source: SourceID(address: address))
        }
    }
}
