import NewsbellEngine
import NewsbellModel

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

    /// Either copy may lack some comments, so they are joined. Where they differ, the one that was checked later wins.
    func addContent(of discussion: Int, to visit: inout Visit) throws {
        try database.forEachRow(
            "SELECT story, url, visited_at, content FROM \(table) WHERE id = :id", ["id": discussion]
        ) { row in
            guard let id = row.storyID("story"), let record = row.text("content").flatMap(DiscussionRecord.init(json:))
            else { return }
            let checkedAt = record.checkedAt ?? row.real("visited_at")
            let comments = record.comments.map(\.comment)
            let isLater = checkedAt > visit.storedAt ?? -.infinity
            visit.comments = isLater ? comments.filled(from: visit.comments) : visit.comments.filled(from: comments)
            guard isLater else { return }
            visit.story = record.story.story(id: id, link: DiscussionLink(id: discussion, url: row.text("url") ?? ""))
            visit.storedAt = checkedAt
        }
    }

    /// For a visit that may have been cut short: the comments that it did not reach stay as they were.
    func update(_ discussion: StoredDiscussion) throws {
        var earlier = Visit()
        try addContent(of: discussion.id, to: &earlier)
        var whole = discussion
        whole.comments = discussion.comments.filled(from: earlier.comments)
        try write(whole)
    }

    func write(_ discussion: StoredDiscussion) throws {
        let story = discussion.story
        try database.run(
            "REPLACE INTO \(table) (id, story, url, visited_at, content) VALUES (:id, :story, :url, :time, :content)",
            [
                "id": discussion.id, "story": story.id, "url": story.discussion?.url ?? "",
                "time": discussion.visitedAt,
                "content": try DiscussionRecord(discussion).json(),
            ])
    }
}

extension [Comment] {
    fileprivate func filled(from others: [Comment]) -> [Comment] {
        let ids = Set(map(\.id))
        return self + others.filter { !ids.contains($0.id) }
    }
}
