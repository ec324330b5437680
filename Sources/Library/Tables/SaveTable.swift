import NewsbellModel
import NewsbellPlatform

/// Reads and writes the saves. A save is a copy of its story, article and discussion, apart from every other table.
///
/// Unsaving keeps the copy for a while, so that an undo or a second save brings it back.
struct SaveTable {
    /// The result columns for `StoryColumns.storyWithSource`, given `saves` and its `states AS s`.
    static let selection: String = StoryColumns.selection(from: "saves") + ", s.feed AS feed"

    private static let storyQuery: String =
        "SELECT \(selection) FROM saves LEFT JOIN states AS s ON story = id WHERE unsaved_at IS NULL"

    let database: Database

    var discussions: DiscussionTable { DiscussionTable(name: "saved_discussions", database: database) }

    func story(_ id: StoryID) throws -> Story? {
        try database.rows(Self.storyQuery + " AND id = :id", ["id": id], read: StoryColumns.storyWithSource).first
    }

    func text(of id: StoryID) throws -> Markup? {
        let query = "SELECT html FROM saves WHERE id = :id AND unsaved_at IS NULL"
        return try database.rows(query, ["id": id]) { $0.text("html").map(Markup.init(html:)) }.first
    }

    func times() throws -> [StoryID: Timestamp] {
        let saves = try database.rows("SELECT id, saved_at FROM saves WHERE unsaved_at IS NULL") { row in
            row.storyID("id").map { ($0, row.real("saved_at") ?? 0) }
        }
        return Dictionary(saves) { first, _ in first }
    }

    /// An unsaved copy comes back if this is an undo, which gives the first save's time, or if the story is unchanged.
    func save(_ story: Story, at time: Timestamp) throws {
        let text = story.body == .inStore ? try ItemTable(database: database).text(of: story.id) : story.text
        let values = StoryColumns.values(of: story) + ["saved_at": time, "html": text?.html]
        try database.run(
            """
            UPDATE saves SET saved_at = :saved_at, unsaved_at = NULL WHERE id = :id AND unsaved_at IS NOT NULL
                AND (saved_at = :saved_at OR (title, url, html) IS (:title, :url, :html))
            """, values)
        if try self.story(story.id) == nil {
            try database.run("DELETE FROM saved_articles WHERE story = :id", values)
            try database.upsert(into: "saves", values + ["needs_copies": true, "unsaved_at": SQLValue.null])
        }
        try ItemTable(database: database).keep(story, at: time)
        try ChangeLog(database: database).add(.saved, story: story.id)
    }

    func unsave(_ id: StoryID, at time: Timestamp) throws {
        try database.run(
            "UPDATE saves SET unsaved_at = :time WHERE id = :id AND unsaved_at IS NULL", ["id": id, "time": time])
        try database.run("UPDATE states SET was_unsaved = 1 WHERE story = :id", ["id": id])
        try ChangeLog(database: database).add(.unsaved, story: id)
    }

    /// The saved stories whose article or discussion has yet to be copied, latest first.
    func storiesNeedingCopies() throws -> [Story] {
        try database.rows(
            Self.storyQuery + " AND needs_copies ORDER BY saved_at DESC", read: StoryColumns.storyWithSource)
    }

    func noteCopied(_ id: StoryID) throws {
        try database.run("UPDATE saves SET needs_copies = 0 WHERE id = :id", ["id": id])
    }

    func article(of id: StoryID) throws -> Article? {
        try article(where: "id = :value", id)
    }

    /// The article of the latest save that has this link.
    func article(at url: String) throws -> Article? {
        try article(where: "url = :value", url)
    }

    /// The first copy stays, since the page may be taken down or put behind a paywall later.
    func keep(_ article: Article, of id: StoryID) throws {
        try database.run(
            "INSERT OR IGNORE INTO saved_articles SELECT id, :content FROM saves WHERE id = :id",
            ["id": id, "content": ArticleRecord(article).json()])
    }

    /// For the saves of this link that have no article yet, as imported ones have not.
    func keep(_ article: Article, at url: String) throws {
        let query = """
            SELECT id FROM saves WHERE url = :url AND unsaved_at IS NULL AND id NOT IN (SELECT story FROM saved_articles)
            """
        try database.rows(query, ["url": url]) { $0.storyID("id") }.forEach { try keep(article, of: $0) }
    }

    func hasSave(inDiscussion id: StoryID) throws -> Bool {
        try database.integer("SELECT 1 FROM saves WHERE discussion = :id AND unsaved_at IS NULL", ["id": id]) != nil
    }

    /// Deletes the copies of stories that were unsaved before this time.
    func removeUnsaved(before time: Timestamp) throws {
        try database.run("DELETE FROM saves WHERE unsaved_at < :time", ["time": time])
        try database.run("DELETE FROM saved_articles WHERE story NOT IN (SELECT id FROM saves)")
        try database.run(
            "DELETE FROM saved_discussions WHERE story NOT IN (SELECT coalesce(discussion, '') FROM saves)")
    }

    private func article(where condition: String, _ value: any SQLBindable) throws -> Article? {
        let query = """
            SELECT content FROM saves JOIN saved_articles ON story = id WHERE \(condition) AND unsaved_at IS NULL
            ORDER BY saved_at DESC LIMIT 1
            """
        return try database.rows(query, ["value": value]) { $0.text("content").flatMap(ArticleRecord.init(json:)) }
            .first?.article
    }
}
