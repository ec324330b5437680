import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Reads and writes `cache.db`.
struct CacheTables {
    private static let listLifetime: Seconds = 30 * .day
    /// A story stored moments ago may belong to a list that another pane is about to write.
    private static let unlistedStoryLifetime: Seconds = 10 * .minute
    private static let downloadLifetime: Seconds = 30 * .day
    private static let discussionBytes: Int = 7 << 20
    private static let articleBytes: Int = 4 << 20
    private static let replyBytes: Int = 3 << 20

    let database: Database

    var stories: StoryRows { StoryRows(.cached, in: database) }

    var discussions: DiscussionRows { DiscussionRows(.cached, in: database) }

    func list(of feed: String) throws -> StoredList? {
        let query = "SELECT ids, former, oldest, validator, edition FROM lists WHERE feed = :feed"
        let lists = try database.rows(query, ["feed": feed]) { row in
            var list = StoredList()
            list.ids = row.lines("ids").compactMap(StoryID.init(qualifiedName:))
            list.former = row.lines("former").compactMap(StoryID.init(qualifiedName:))
            list.oldest = row.integer("oldest")
            list.validator = row.text("validator")
            list.edition = row.text("edition") ?? ""
            return list
        }
        return lists.first
    }

    func write(_ list: StoredList, of feed: String) throws {
        try database.run(
            """
            REPLACE INTO lists (feed, ids, former, oldest, validator, edition, changed_at)
            VALUES (:feed, :ids, :former, :oldest, :validator, :edition, unixepoch())
            """,
            [
                "feed": feed,
                "ids": list.ids.map(\.qualifiedName).joined(separator: "\n"),
                "former": list.former.map(\.qualifiedName).joined(separator: "\n"),
                "oldest": list.oldest,
                "validator": list.validator,
                "edition": list.edition,
            ])
    }

    func listTime(of feed: String) throws -> Timestamp? {
        let query = "SELECT coalesce(changed_at, stored_at) AS time FROM lists WHERE feed = :feed"
        return try database.rows(query, ["feed": feed]) { $0.real("time") }.first
    }

    /// Its story, article and discussion are then spared when room is made.
    func noteDownload(of story: Story, at time: Timestamp) throws {
        try database.run(
            "REPLACE INTO downloads (story, url, discussion, downloaded_at) VALUES (:story, :url, :discussion, :time)",
            ["story": story.id, "url": story.url, "discussion": story.discussion?.id, "time": time])
        try remove(from: "downloads", where: "downloaded_at", before: time - Self.downloadLifetime)
    }

    /// Latest first.
    func downloadedStories() throws -> [Story] {
        let ids = try database.rows("SELECT story FROM downloads ORDER BY downloaded_at DESC") { $0.storyID("story") }
        return try stories.stories(ids).map(\.story)
    }

    func article(at url: String) throws -> Article? {
        let records = try database.rows("SELECT content FROM articles WHERE url = :url", ["url": url]) {
            $0.text("content").flatMap(ArticleRecord.init(json:))
        }
        return records.first?.article
    }

    /// It makes room at once, since a command that stores articles never stays long enough to prune.
    func write(_ article: Article, for url: String, whateverItsSize: Bool = false) throws {
        // One article must not push out all the others.
        let size = article.document.blocks.lazy.flatMap(\.allRuns).reduce(0) { $0 + $1.text.utf8.count }
        guard whateverItsSize || size < Self.articleBytes / 4 else { return }
        try database.run(
            "REPLACE INTO articles (url, fetched_at, content) VALUES (:url, :time, :content)",
            ["url": url, "time": article.fetchedAt, "content": try ArticleRecord(article).json()])
        try trim(
            "articles WHERE url NOT IN (SELECT coalesce(url, '') FROM downloads)", column: "content",
            toBytes: Self.articleBytes, newestBy: "fetched_at")
    }

    func reply(to query: String) throws -> KeptReply? {
        let replies = try database.rows("SELECT at, body FROM replies WHERE query = :query", ["query": query]) { row in
            KeptReply(at: row.real("at"), body: row.text("body") ?? "")
        }
        return replies.first
    }

    func write(_ reply: KeptReply, for query: String) throws {
        try database.run(
            "REPLACE INTO replies (query, at, body) VALUES (:query, :at, :body)",
            ["query": query, "at": reply.at, "body": reply.body])
    }

    /// Drops the content that nothing leads to any more.
    func prune(now: Timestamp, keptFeeds: [String], neededStories: Set<StoryID>) throws {
        // A list that has not changed for a month is still the baseline of its tab. Dating it anew also keeps it
        // from a pane that has other tabs.
        for feed in keptFeeds {
            try database.run("UPDATE lists SET stored_at = :now WHERE feed = :feed", ["now": now, "feed": feed])
        }
        try remove(from: "lists", where: "stored_at", before: now - Self.listLifetime)
        try remove(from: "downloads", where: "downloaded_at", before: now - Self.downloadLifetime)
        try trim(
            "discussions WHERE id NOT IN (SELECT coalesce(discussion, 0) FROM downloads)", column: "content",
            toBytes: Self.discussionBytes, newestBy: "visited_at")
        try trim("replies", column: "body", toBytes: Self.replyBytes, newestBy: "at")
        try removeUnlistedStories(before: now - Self.unlistedStoryLifetime, sparing: neededStories)
    }

    /// Removes the texts that were stored before that time.
    func forget(before time: Timestamp, neededStories: Set<StoryID>) throws {
        try remove(from: "downloads", where: "downloaded_at", before: time)
        try remove(from: "articles", where: "fetched_at", before: time)
        try remove(from: "discussions", where: "visited_at", before: time)
        // These lists would tell what was read. They are made again from the history.
        try database.run("DELETE FROM lists WHERE edition = :edition", ["edition": Listing.editionFromMemory])
        try removeUnlistedStories(before: time, sparing: neededStories)
    }

    private func remove(from table: String, where column: String, before time: Timestamp) throws {
        try database.run("DELETE FROM \(table) WHERE \(column) < :time", ["time": time])
    }

    private func removeUnlistedStories(before time: Timestamp, sparing neededStories: Set<StoryID>) throws {

        try database.execute(script: "CREATE TEMP TABLE wanted (id TEXT PRIMARY KEY) WITHOUT ROWID")
        let listed = try database.rows("SELECT ids FROM lists") { $0.lines("ids") }
        for id in listed.joined() + neededStories.map(\.qualifiedName) {
            try database.run("INSERT OR IGNORE INTO wanted (id) VALUES (:id)", ["id": id])
        }
        try database.run(
            "DELETE FROM stories WHERE stored_at < :time AND id NOT IN (SELECT id FROM wanted UNION SELECT story FROM downloads)",
            ["time": time])
        try database.execute(script: "DROP TABLE wanted")
    }

    /// `rows` is a table's name, and perhaps a condition after it.
    private func trim(_ rows: String, column: String, toBytes limit: Int, newestBy time: String) throws {
        let table = rows.prefix { $0 != " " }
        let runningTotals = """
            SELECT rowid AS row, sum(length(CAST(\(column) AS BLOB))) OVER (ORDER BY \(time) DESC) AS total FROM \(rows)
            """
        try database.run(
            "DELETE FROM \(table) WHERE rowid IN (SELECT row FROM (\(runningTotals)) WHERE total > :limit)",
            ["limit": limit])
    }
}
