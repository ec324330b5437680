import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Reads and writes the articles and discussions that `newsbell.db` keeps for saved stories.
struct CopyTables {
    /// A copy that could not be made in this time is no longer tried.
    private static let patience: Seconds = 7 * .day
    private static let savedStories: String = "kept_stories WHERE id IN (SELECT story FROM saved_stories)"

    let database: Database

    /// The saved stories whose copies have yet to be made, latest first.
    func wanted() throws -> [StoryID] {
        let query = "SELECT story FROM wanted_copies JOIN saved_stories USING (story) ORDER BY saved_at DESC"
        return try database.rows(query) { $0.storyID("story") }
    }

    func want(_ story: StoryID) throws {
        try database.run("INSERT OR IGNORE INTO wanted_copies (story) VALUES (:story)", ["story": story])
    }

    func stopWanting(_ story: StoryID) throws {
        try database.run("DELETE FROM wanted_copies WHERE story = :story", ["story": story])
    }

    func article(at url: String) throws -> Article? {
        let query =
            "SELECT content FROM kept_articles WHERE url = :url AND url IN (SELECT url FROM \(Self.savedStories))"
        return try database.rows(query, ["url": url]) { $0.text("content").flatMap(ArticleRecord.init(json:)) }.first?
            .article
    }

    /// The first copy stays, since the page may be taken down or put behind a paywall later.
    func keep(_ article: Article, for url: String) throws {
        try database.run(
            "INSERT OR IGNORE INTO kept_articles (url, content) VALUES (:url, :content)",
            ["url": url, "content": try ArticleRecord(article).json()])
    }

    func prune(now: Timestamp) throws {
        try database.run(
            "DELETE FROM kept_articles WHERE url NOT IN (SELECT coalesce(url, '') FROM \(Self.savedStories))")
        try database.run(
            "DELETE FROM kept_discussions WHERE id NOT IN (SELECT coalesce(discussion, 0) FROM \(Self.savedStories))")
        try database.run(
            "DELETE FROM wanted_copies WHERE story NOT IN (SELECT story FROM saved_stories WHERE saved_at > :time)",
            ["time": now - Self.patience])
    }
}
