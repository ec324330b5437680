import Feeds
import FoundationEssentials
import Text

/// Lists, stories and discussions: what could be fetched again.
extension Database {
    private struct DiscussionContent: Codable {
        let story: Story
        let comments: [Comment]
    }

    func write(_ list: StoredList, of feed: Feed) throws {
        try run(
            "REPLACE INTO lists (feed, ids, former, oldest, validator, edition) VALUES (?, ?, ?, ?, ?, ?)", feed.name,
            list.ids.map(\.text).joined(separator: "\n"), list.former.map(\.text).joined(separator: "\n"), list.oldest,
            list.validator, list.edition)
    }

    func lists() throws -> [Feed: StoredList] {
        var lists: [Feed: StoredList] = [:]
        _ = try rows("SELECT feed, ids, former, oldest, validator, edition FROM lists") { row in
            var list = StoredList()
            (list.ids, list.former) = (Self.ids(in: row.text(1)), Self.ids(in: row.text(2)))
            (list.oldest, list.validator, list.edition) = (row.integer(3), row.text(4), row.text(5) ?? "")
            if let feed = row.text(0).flatMap(Feed.init(name:)) { lists[feed] = list }
        }
        return lists
    }

    func write(_ stored: StoredStory) throws {
        let story = stored.story
        try run(
            "REPLACE INTO stories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, unixepoch())", story.id.text,
            story.title, story.url, story.author, story.time, story.score, story.comments, story.publisher,
            story.text?.html, story.pictureURL, story.replies.map(String.init).joined(separator: "\n"),
            story.pollOptions.map(String.init).joined(separator: "\n"), story.isWithdrawn, stored.validator)
    }

    func stories(where condition: String) throws -> [StoredStory] {
        try rows("SELECT * FROM stories WHERE \(condition)") { row in
            var story = Story(id: StoryID(text: row.text(0) ?? ""), title: row.text(1) ?? "")
            (story.url, story.author, story.time) = (row.text(2), row.text(3), row.integer(4))
            (story.score, story.comments, story.publisher) = (row.integer(5), row.integer(6), row.text(7))
            (story.text, story.pictureURL) = (row.text(8).map(Markup.init(html:)), row.text(9))
            story.replies = Self.ids(in: row.text(10)).compactMap(\.item)
            story.pollOptions = Self.ids(in: row.text(11)).compactMap(\.item)
            story.isWithdrawn = row.flag(12)
            return StoredStory(story: story, validator: row.text(13))
        }
    }

    func write(_ discussion: StoredDiscussion) throws {
        let id = discussion.story.id.item
        let content = try Self.json(DiscussionContent(story: discussion.story, comments: discussion.comments))
        try run("REPLACE INTO discussions VALUES (?, ?, ?)", id, discussion.visitedAt, content)
        try run(
            "INSERT INTO visits VALUES (?1, ?2, ?3, NULL) ON CONFLICT DO UPDATE SET visited_at = ?2, newest_seen = ?3",
            id,
            discussion.visitedAt, discussion.newestSeen)
    }

    func write(_ place: DiscussionPlace, in discussion: Int) throws {
        try run(
            "INSERT INTO visits VALUES (?1, unixepoch(), NULL, ?2) ON CONFLICT DO UPDATE SET place = ?2", discussion,
            try Self.json(place))
    }

    func visit(to id: Int) throws -> Visit? {
        try rows("SELECT newest_seen, place, content FROM visits LEFT JOIN discussions USING (id) WHERE id = ?", [id]) {
            row in
            let content: DiscussionContent? = Self.value(json: row.text(2))
            return Visit(
                story: content?.story, comments: content?.comments ?? [], newestSeen: row.integer(0),
                place: Self.value(json: row.text(1)))
        }.first
    }

    private static func ids(in text: String?) -> [StoryID] {
        text?.utf8.split(separator: UInt8(ascii: "\n")).map { StoryID(text: String(Substring($0))) } ?? []
    }

    private static func json(_ value: some Encodable) throws -> String {
        String(decoding: try JSONEncoder().encode(value), as: UTF8.self)
    }

    private static func value<Value: Decodable>(json: String?) -> Value? {
        json.flatMap { try? JSONDecoder().decode(Value.self, from: Data($0.utf8)) }
    }
}
