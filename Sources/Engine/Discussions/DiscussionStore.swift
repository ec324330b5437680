import NewsbellModel
import NewsbellPlatform

/// Keeps discussions for the next visit, which may be offline.
package protocol DiscussionStore: Sendable {
    func visit(to discussion: Int) async -> Visit?

    /// Returns at once; the write follows.
    func keep(_ discussion: StoredDiscussion)
}

/// What earlier visits have left. The content is a cache, and may be gone while the rest is there.
package struct Visit: Sendable {
    package var story: Story?
    package var comments: [Comment] = []
    /// When the service last confirmed the content.
    package var storedAt: Timestamp?
    package var newestAtFirstVisit: Int?
    package var place: DiscussionPlace?

    package init() {}
}

extension DiscussionSnapshot {
    /// The discussion as it was stored. Nil if it was not.
    package init?(id: Int, stored visit: Visit) {
        guard let story = visit.story else { return nil }
        self.init(id: id, story: story)
        var thread = ThreadLoader(root: id, stored: visit.comments)
        thread.layOut(into: &self, stopsAtFirstGap: false, now: .distantPast)
        isLoaded = true
    }
}

package struct StoredDiscussion: Sendable {
    package let id: Int
    package let story: Story
    package var comments: [Comment]
    package let visitedAt: Timestamp
    /// When the service last confirmed all of it. It is earlier than the visit if that was offline, or was cut short.
    package var checkedAt: Timestamp
    package let newestAtFirstVisit: Int?

    package init(id: Int, story: Story, comments: [Comment], visitedAt: Timestamp, newestAtFirstVisit: Int?) {
        self.id = id
        self.story = story
        self.comments = comments
        self.visitedAt = visitedAt
        checkedAt = visitedAt
        self.newestAtFirstVisit = newestAtFirstVisit
    }

    /// Nil if the visit has left no content.
    package init?(id: Int, stored visit: Visit) {
        guard let story = visit.story, let storedAt = visit.storedAt else { return nil }
        self.init(
            id: id, story: story, comments: visit.comments, visitedAt: storedAt,
            newestAtFirstVisit: visit.newestAtFirstVisit)
    }
}
