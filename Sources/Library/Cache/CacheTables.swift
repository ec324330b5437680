import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Reads and writes `cache.db`.
struct CacheTables {
    private static let listLifetime: Seconds = 30 * .day
    /// A story stored moments ago may belong to a list that another process is about to write.
    private static let unlistedStoryLifetime: Seconds = 10 * .minute
    private static let downloadLifetime: Seconds = 30 * .day
    private static let discussionBytes: Int = 7 << 20
    private static let articleBytes: Int = 4 << 20
    private static let replyBytes: Int = 3 << 20

    let database: Database

    var stories: CachedStories { CachedStories(table: "stories", database: database) }
    var discussions: DiscussionTable { DiscussionTable(name: "discussions", database: database) }

    func list(of feed: String) throws -> StoredList? {
        let lists = try database.rows("SELECT * FROM lists WHERE feed = :feed", ["feed": feed]) { row in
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
        try database.upsert(
            into: "lists",
            [
                "feed": feed, "ids": list.ids.map(\.qualifiedName).joined(separator: "\n"),
                "former": list.former.map(\.qualifiedName).joined(separator: "\n"), "oldest": list.oldest,
                "validator": list.validator, "edition": list.edition, "stored_at": Platform.unixTime,
                "changed_at": Platform.unixTime,
            ])
    }

    func listTime(of feed: String) throws -> Timestamp? {
        let query = "SELECT coalesce(changed_at, stored_at) AS time FROM lists WHERE feed = :feed"
        return try database.rows(query, ["feed": feed]) { $0.real("time") }.first
    }

    /// A download's story, article and discussion are spared when the cache makes room.
    func noteDownload(of story: Story, at time: Timestamp) throws {
        try database.upsert(
            into: "downloads",
            ["story": story.id, "url": story.url, "discussion": story.discussion?.id, "downloaded_at": time])
        try remove(from: "downloads", where: "downloaded_at", before: time - Self.downloadLifetime)
    }

    /// Latest first.
    func downloads() throws -> [StoryID] {
        try database.rows("SELECT story FROM downloads ORDER BY downloaded_at DESC") { $0.storyID("story") }
    }

    func article(at url: String) throws -> Article? {
        let records = try database.rows("SELECT content FROM articles WHERE url = :url", ["url": url]) {
            $0.text("content").flatMap(ArticleRecord.init(json:))
        }
        return records.first?.article
    }

    /// Makes room at once, since a command that stores articles never runs long enough to prune.
    func write(_ article: Article, for url: String, whateverItsSize: Bool = false) throws {
        // One article must not push out all the others.
        let size = article.document.blocks.lazy.flatMap(\.allRuns).reduce(0) { $0 + $1.text.utf8.count }
        guard whateverItsSize || size < Self.articleBytes / 4 else { return }
        try database.upsert(
            into: "articles", ["url": url, "fetched_at": article.fetchedAt, "content": ArticleRecord(article).json()])
        try trim(
            "articles", where: "url NOT IN (SELECT coalesce(url, '') FROM downloads)", column: "content",
            toBytes: Self.articleBytes, newestBy: "fetched_at")
    }

    func reply(to query: String) throws -> CachedReply? {
        let replies = try database.rows("SELECT at, body FROM replies WHERE query = :query", ["query": query]) { row in
            CachedReply(at: row.real("at") ?? 0, body: row.text("body") ?? "")
        }
        return replies.first
    }

    func write(_ reply: CachedReply, for query: String) throws {
        try database.upsert(into: "replies", ["query": query, "at": reply.at, "body": reply.body])
    }

    /// Drops the content that nothing leads to any more.
    func prune(now: Timestamp, keptFeeds: [String], neededStories: [StoryID]) throws {
        // A list that has not changed for a month is still the baseline of its tab. The new date also protects it from
        // a process that has other tabs.
        for feed in keptFeeds {
            try database.run("UPDATE lists SET stored_at = :now WHERE feed = :feed", ["now": now, "feed": feed])
        }
        try remove(from: "lists", where: "stored_at", before: now - Self.listLifetime)
        try remove(from: "downloads", where: "downloaded_at", before: now - Self.downloadLifetime)
        try trim(
            "discussions", where: "story NOT IN (SELECT coalesce(discussion, '') FROM downloads)", column: "content",
            toBytes: Self.discussionBytes, newestBy: "visited_at")
        try trim("replies", where: "true", column: "body", toBytes: Self.replyBytes, newestBy: "at")
        try removeUnlistedStories(before: now - Self.unlistedStoryLifetime, sparing: neededStories)
    }

    /// Removes the texts that were stored before this time, and the stories that the library has forgotten.
    func forget(before time: Timestamp, stories forgotten: [StoryID], neededStories: [StoryID]) throws {
        try remove(from: "downloads", where: "downloaded_at", before: time)
        try remove(from: "articles", where: "fetched_at", before: time)
        try remove(from: "discussions", where: "visited_at", before: time)
        try removeUnlistedStories(before: time, sparing: neededStories)
        try forgotten.forEach(stories.remove)
    }

    private func remove(from table: String, where column: String, before time: Timestamp) throws {
        try database.run("DELETE FROM \(table) WHERE \(column) < :time", ["time": time])
    }

    private func removeUnlistedStories(before time: Timestamp, sparing neededStories: [StoryID]) throws {
        let listed = try database.rows("SELECT ids FROM lists") { $0.lines("ids") }
        let spared = JSON((listed.joined() + neededStories.map(\.qualifiedName)).map { JSON($0) })
        try database.run(
            """
            DELETE FROM stories WHERE stored_at < :time AND id NOT IN (
                SELECT value FROM json_each(:spared) UNION SELECT story FROM downloads UNION SELECT story FROM spare_saves)
            """, ["time": time, "spared": spared.text])
    }

    private func trim(
        _ table: String, where condition: String, column: String, toBytes limit: Int, newestBy time: String
    ) throws {
        let runningTotals = """
            SELECT rowid AS row, sum(length(CAST(\(column) AS BLOB))) OVER (ORDER BY \(time) DESC) AS total
            FROM \(table) WHERE \(condition)
            """
        try database.run(
            "DELETE FROM \(table) WHERE rowid IN (SELECT row FROM (\(runningTotals)) WHERE total > \(limit))")
    }
}
