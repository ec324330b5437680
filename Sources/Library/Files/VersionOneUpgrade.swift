/// Upgrades `newsbell.db` from version 1, which held the cache too, and whose ids named no service.
///
/// The content is copied to the cache first, and can be copied again without harm. Everything else happens in the
/// caller's one transaction. So a kill at any moment leaves a whole file of one version or the other.
enum VersionOneUpgrade {
    /// Version 1's table of stories. It can be large, so it is dropped later, in the background.
    static let retiredTable: String = "retired_stories"

    // These belong to the old format, and so must not follow any change in the services.
    private static let itemPrefix: String = "hn:"
    private static let articlePrefix: String = "newsapi:"
    private static let itemAddress: String = "https://news.ycombinator.com/item?id="

    static func upgrade(_ database: Database, cache: StoreFile?) throws {
        if let cache {
            try copyContent(from: database, to: cache)
        }
        try Schema.userData.create(version: 2, in: database)
        try database.execute(script: marksScript)
        let keptIDs = try database.rows("SELECT story FROM saved UNION SELECT story FROM alerts") { $0.text("story") }
        try copyStories(keptIDs, from: database, to: database, table: .kept)
        try database.execute(script: retiringScript)
    }

    private static func copyContent(from old: Database, to cache: StoreFile) throws {
        do {
            try cache.use { new in
                try new.write {
                    let listedIDs = try copyLists(from: old, to: new)
                    try copyStories(listedIDs + markedIDs(in: old), from: old, to: new, table: .cached)
                    try copyDiscussions(from: old, to: new)
                    try copyReplies(from: old, to: new)
                }
            }
        } catch let error as DatabaseError where error.isTemporary || error.suggestsDamage {
            throw error
        } catch {
            // A cache that can never be used must not keep the saves from being upgraded.
        }
    }

    /// A story that no list and no mark names could never be shown again, and was due to be pruned.
    private static func markedIDs(in old: Database) throws -> [String] {
        let tables = ["saved", "alerts", "recap", "opened", "arrivals"]
        let query = tables.map { "SELECT story FROM \($0)" }.joined(separator: " UNION ")
        return try old.rows(query) { $0.text("story") }
    }

    /// Returns the old ids of the listed stories.
    private static func copyLists(from old: Database, to new: Database) throws -> [String] {
        var listed: [String] = []
        try old.forEachRow("SELECT feed, ids, former, oldest, validator, edition, stored_at FROM lists") { row in
            listed += row.lines("ids")
            try new.run(
                """
                REPLACE INTO lists (feed, ids, former, oldest, validator, edition, stored_at)
                VALUES (:feed, :ids, :former, :oldest, :validator, :edition, :stored_at)
                """,
                [
                    "feed": row.value("feed"),
                    "ids": row.lines("ids").map(qualified).joined(separator: "\n"),
                    "former": row.lines("former").map(qualified).joined(separator: "\n"),
                    "oldest": row.value("oldest"),
                    "validator": row.value("validator"),
                    "edition": row.value("edition"),
                    "stored_at": row.value("stored_at"),
                ])
        }
        return listed
    }

    private static func copyStories(_ ids: [String], from old: Database, to new: Database, table: StoryTableName) throws
    {
        let unchanged = [
            "title", "url", "author", "time", "score", "comments", "publisher", "picture_url", "replies",
            "poll_options", "validator", "stored_at", "html",
        ]
        let columns = unchanged + ["id", "discussion", "discussion_url", "removal"]
        let selection = "SELECT \(unchanged.joined(separator: ", ")), withdrawn FROM stories WHERE id = :id"
        let parameters = columns.map { ":" + $0 }.joined(separator: ", ")
        let insertion = "REPLACE INTO \(table.rawValue) (\(columns.joined(separator: ", "))) VALUES (\(parameters))"
        for id in Set(ids) {
            try old.forEachRow(selection, ["id": id]) { row in
                var values = Dictionary(uniqueKeysWithValues: unchanged.map { ($0, row.value($0)) })
                values["id"] = .text(qualified(id))
                values["discussion"] = Int(id).map(SQLValue.integer)
                values["discussion_url"] = Int(id).map { .text(itemAddress + String($0)) }
                // Version 1 did not tell dead from deleted.
                values["removal"] = row.flag("withdrawn") ? .text("deleted") : .null
                try new.run(insertion, values: values)
            }
        }
    }

    private static func copyDiscussions(from old: Database, to new: Database) throws {
        try old.forEachRow("SELECT id, visited_at, content FROM discussions") { row in
            guard let id = row.integer("id") else { return }
            try new.run(
                """
                REPLACE INTO discussions (id, story, url, visited_at, content)
                VALUES (:id, :story, :url, :visited_at, :content)
                """,
                [
                    "id": id, "story": itemPrefix + String(id), "url": itemAddress + String(id),
                    "visited_at": row.value("visited_at"), "content": row.value("content"),
                ])
        }
    }

    private static func copyReplies(from old: Database, to new: Database) throws {
        try old.forEachRow("SELECT query, at, body FROM replies") { row in
            try new.run(
                "REPLACE INTO replies (query, at, body) VALUES (:query, :at, :body)",
                ["query": row.value("query"), "at": row.value("at"), "body": row.value("body")])
        }
    }

    /// In version 1, a number was a Hacker News item and anything else was an article's address.
    private static func qualified(_ id: String) -> String {
        (Int(id) == nil ? articlePrefix : itemPrefix) + id
    }

    /// `qualified(_:)` in SQL, for the column `story`.
    private static let qualifiedStory: String =
        "iif(CAST(CAST(story AS INTEGER) AS TEXT) = story, '\(itemPrefix)', '\(articlePrefix)') || story"

    private static let marksScript: String = """
        INSERT INTO saved_stories (story, saved_at) SELECT \(qualifiedStory), at FROM saved;
        INSERT INTO followed_stories (story, until, comments) SELECT \(qualifiedStory), until, comments FROM follows;
        INSERT INTO read_stories (story, comments, read_at) SELECT \(qualifiedStory), comments, at FROM opened;
        INSERT INTO story_alerts (story, reason, raised_at, new_comments, visited, silent)
            SELECT \(qualifiedStory), reason, at, new_comments, visited, silent FROM alerts;
        INSERT INTO feed_arrivals (feed, story, arrived_at, seen) SELECT feed, \(qualifiedStory), at, seen FROM arrivals;
        INSERT INTO recap_entries (story, reached_at, best_rank)
            SELECT \(qualifiedStory), reached_at, best_rank FROM recap;
        """

    private static let retiringScript: String = """
        DROP TABLE saved; DROP TABLE follows; DROP TABLE opened; DROP TABLE alerts; DROP TABLE arrivals;
        DROP TABLE recap; DROP TABLE lists; DROP TABLE discussions; DROP TABLE replies;
        ALTER TABLE stories RENAME TO \(retiredTable);
        """
}
