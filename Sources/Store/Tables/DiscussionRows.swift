import Discussions
import NewsModel

/// Reads and writes one table of discussions.
struct DiscussionRows {
    /// They have the same columns.
    enum Table: String {
        case cached = "discussions"
        case kept = "kept_discussions"
    }

    private let table: String
    private let database: Database

    init(_ table: Table, in database: Database) {
        self.table = table.rawValue
        self.database = database
    }

    func addContent(of discussion: Int, to visit: inout Visit) throws {
        try database.forEachRow(
            "SELECT story, url, visited_at, content FROM \(table) WHERE id = :id", ["id": discussion]
        ) { row in
            guard let id = row.storyID("story"), let record = row.text("content").flatMap(DiscussionRecord.init(json:))
            else { return }
            visit.story = record.story.story(id: id, link: DiscussionLink(id: discussion, url: row.text("url") ?? ""))
            visit.storedAt = row.real("visited_at")
            visit.comments = record.comments.map(\.comment)
        }
    }

    func write(_ discussion: StoredDiscussion) throws {
        let story = discussion.story
        try database.run(
            "REPLACE INTO \(table) (id, story, url, visited_at, content) VALUES (:id, :story, :url, :time, :content)",
            [
                "id": discussion.id, "story": story.id, "url": story.discussion?.url ?? "",
                "time": discussion.visitedAt,
                "content": try DiscussionRecord(story: story, comments: discussion.comments).json(),
            ])
    }
}
