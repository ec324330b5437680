import NewsbellModel

/// Reads and writes the cached or the saved discussions, whose tables have the same columns.
struct DiscussionTable {
    let name: String
    let database: Database

    /// Either copy may lack some comments, so they are joined. Where they differ, the one checked later wins.
    func addContent(of id: StoryID, to visit: inout Visit) throws {
        try database.forEachRow("SELECT url, visited_at, content FROM \(name) WHERE story = :id", ["id": id]) { row in
            guard let record = row.text("content").flatMap(DiscussionRecord.init(json:)) else { return }
            let checkedAt = record.checkedAt ?? row.real("visited_at") ?? 0
            let comments = record.comments.map(\.comment)
            let isLater = checkedAt > visit.storedAt ?? -.infinity
            visit.comments = isLater ? comments.filled(from: visit.comments) : visit.comments.filled(from: comments)
            guard isLater else { return }
            visit.story = record.story.story(id: id, link: DiscussionLink(id: id, url: row.text("url") ?? ""))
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
        try database.upsert(
            into: name,
            [
                "story": discussion.id, "url": discussion.story.discussion?.url ?? "",
                "visited_at": discussion.visitedAt, "content": DiscussionRecord(discussion).json(),
            ])
    }
}

extension [Comment] {
    fileprivate func filled(from others: [Comment]) -> [Comment] {
        let ids = Set(map(\.id))
        return self + others.filter { !ids.contains($0.id) }
    }
}
