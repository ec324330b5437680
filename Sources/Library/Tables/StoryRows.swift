import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// The tables whose rows are stories. They all have the same columns.
enum StoryTableName: String {
    case cached = "stories"
    case kept = "kept_stories"
    case spare = "spare_stories"
}

/// Reads and writes one table of stories.
struct StoryRows {
    private static let columns: String = """
        id, title, url, author, time, score, comments, publisher, picture_url, discussion, discussion_comment,
        discussion_url, replies, poll_options, removal, validator, answers
        """

    private let database: Database
    private let table: String
    private let selection: String

    init(_ name: StoryTableName, in database: Database) {
        self.database = database
        table = name.rawValue
        // The cache holds thousands of texts, of which few are ever read. A comment's text is its row, though.
        let text = name == .cached ? "iif(discussion_comment IS NULL, NULL, html)" : "html"
        selection = "SELECT \(Self.columns), \(text) AS html, typeof(html) = 'text' AS has_text FROM \(table)"
    }

    func all() throws -> [StoredStory] {
        try database.rows(selection, read: Self.story)
    }

    func stories(_ ids: some Sequence<StoryID>) throws -> [StoredStory] {
        // Most listed stories have never been fetched, and the index alone says so quickly.
        var stories: [StoredStory] = []
        var present: [SQLValue] = []
        try database.forEachRow("SELECT id FROM \(table) WHERE id = :id", parameter: "id", values: ids.map(\.sqlValue))
        {
            present.append($0.value("id"))
        }
        try database.forEachRow(selection + " WHERE id = :id", parameter: "id", values: present) { row in
            if let story = Self.story(in: row) {
                stories.append(story)
            }
        }
        return stories
    }

    func text(of id: StoryID) throws -> Markup? {
        let texts = try database.rows("SELECT html FROM \(table) WHERE id = :id", ["id": id]) { $0.text("html") }
        return texts.first.map(Markup.init(html:))
    }

    func storingTime(of id: StoryID) throws -> Timestamp? {
        try database.rows("SELECT stored_at FROM \(table) WHERE id = :id", ["id": id]) { $0.real("stored_at") }.first
    }

    func write(_ story: Story, validator: String? = nil) throws {
        try database.run(
            """
            REPLACE INTO \(table) (\(Self.columns), html) VALUES (
                :id, :title, :url, :author, :time, :score, :comments, :publisher, :picture_url, :discussion,
                :discussion_comment, :discussion_url, :replies, :poll_options, :removal, :validator, :answers,
                iif(:keeps_text, (SELECT html FROM \(table) WHERE id = :id), :html))
            """,
            [
                "id": story.id,
                "title": story.title,
                "url": story.url,
                "author": story.author,
                "time": story.time,
                "score": story.score,
                "comments": story.comments,
                "publisher": story.publisher,
                "picture_url": story.pictureURL,
                "discussion": story.discussion?.id,
                "discussion_comment": story.discussion?.comment,
                "discussion_url": story.discussion?.url,
                "replies": story.replies.map(String.init).joined(separator: "\n"),
                "poll_options": story.pollOptions.map(String.init).joined(separator: "\n"),
                "removal": story.removal?.rawValue,
                "validator": validator,
                "answers": story.answers,
                "keeps_text": story.body == .inStore,
                "html": story.text?.html,
            ])
    }

    func remove(_ id: StoryID) throws {
        try database.run("DELETE FROM \(table) WHERE id = :id", ["id": id])
    }

    private static func story(in row: Statement) -> StoredStory? {
        guard let id = row.storyID("id") else { return nil }
        var story = Story(id: id, title: row.text("title") ?? "")
        story.url = row.text("url")
        story.author = row.text("author")
        story.time = row.integer("time")
        story.score = row.integer("score")
        story.comments = row.integer("comments")
        story.answers = row.text("answers")
        story.publisher = row.text("publisher")
        story.pictureURL = row.text("picture_url")
        story.replies = row.lines("replies").compactMap { Int($0) }
        story.pollOptions = row.lines("poll_options").compactMap { Int($0) }
        story.removal = row.text("removal").flatMap(Removal.init)
        if let discussion = row.integer("discussion"), let url = row.text("discussion_url") {
            story.discussion = DiscussionLink(id: discussion, comment: row.integer("discussion_comment"), url: url)
        }
        if let html = row.text("html") {
            story.body = .loaded(Markup(html: html))
        } else if row.flag("has_text") {
            story.body = .inStore
        }
        return StoredStory(story: story, validator: row.text("validator"))
    }
}
