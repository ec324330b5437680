import NewsbellModel
import NewsbellText

/// Converts between a `Story` and the columns that every table of stories has.
enum StoryColumns {
    static let names: String = """
        title, url, author, time, score, comments, publisher, picture_url, discussion, discussion_comment,
        discussion_url, replies, poll_options, removal, answers, media_url, media_type, media_seconds, tags
        """

    /// Selects a story without its text, which few rows need. A comment's text is its row, so that is loaded.
    /// - Parameters:
    ///   - table: The table with the story's columns.
    ///   - html: An expression for the text.
    ///   - hasText: An expression that tells whether there is a text, without reading it.
    /// - Returns: A list of result columns.
    static func selection(from table: String, html: String = "html", hasText: String = "typeof(html) = 'text'")
        -> String
    {
        let columns = names.split { $0 == "," || $0.isWhitespace }.map { "\(table).\($0) AS \($0)" }
        return """
            \(table).id AS id, \(columns.joined(separator: ", ")),
            CASE WHEN discussion_comment IS NOT NULL THEN \(html) END AS html, \(hasText) AS has_text
            """
    }

    static func values(of story: Story) -> SQLArguments {
        let discussion = story.discussion
        return [
            "id": story.id, "title": story.title, "url": story.url, "author": story.author, "time": story.time,
            "score": story.score, "comments": story.comments, "publisher": story.publisher,
            "picture_url": story.pictureURL, "discussion": discussion?.id, "discussion_url": story.discussionURL,
            "discussion_comment": discussion?.comment.flatMap { discussion?.id.sibling($0) },
            "replies": story.replies.map(\.description).joined(separator: "\n"),
            "poll_options": story.pollOptions.map(\.description).joined(separator: "\n"),
            "removal": story.removal?.rawValue, "answers": story.answers, "media_url": story.media?.url,
            "media_type": story.media?.type, "media_seconds": story.media?.seconds,
            "tags": story.tags.joined(separator: "\n").nonEmpty,
        ]
    }

    /// Reads a row of `selection`.
    static func story(in row: Statement) -> Story? {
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
        story.tags = row.lines("tags")
        story.replies = row.lines("replies").map(PostID.init)
        story.pollOptions = row.lines("poll_options").map(PostID.init)
        story.removal = row.text("removal").flatMap(Removal.init)
        if let discussion = row.storyID("discussion"), let url = row.text("discussion_url") {
            story.discussion = DiscussionLink(
                id: discussion, comment: row.storyID("discussion_comment")?.post, url: url)
        } else {
            story.commentsURL = row.text("discussion_url")
        }
        if let url = row.text("media_url"), let type = row.text("media_type") {
            story.media = Media(url: url, type: type, seconds: row.integer("media_seconds"))
        }
        if let html = row.text("html") {
            story.text = Markup(html: html)
        } else if row.flag("has_text") {
            story.body = .inStore
        }
        return story
    }

    /// Reads a row of `selection` that also has the state's column `feed`.
    static func storyWithSource(in row: Statement) -> Story? {
        var story = story(in: row)
        story?.source = row.integer("feed").map(SourceID.init(number:))
        return story
    }
}
