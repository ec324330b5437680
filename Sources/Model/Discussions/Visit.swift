import NewsbellPlatform

/// What is stored of a discussion. The story and comments come from a cache, and may be missing.
package struct Visit: Sendable {
    package var story: Story?
    package var comments: [Comment] = []
    /// When the service last confirmed the comments.
    package var storedAt: Timestamp?
    /// The highest `Comment.recency` at the first visit.
    package var newestAtFirstVisit: Int?
    package var place: DiscussionPlace?

    package init() {}
}

/// A discussion that is about to be stored.
package struct StoredDiscussion: Sendable {
    package let id: StoryID
    package let story: Story
    package var comments: [Comment]
    package let visitedAt: Timestamp
    /// When the service last confirmed every comment. An offline or interrupted visit does not advance it.
    package var checkedAt: Timestamp
    package let newestAtFirstVisit: Int?

    package init(id: StoryID, story: Story, comments: [Comment], visitedAt: Timestamp, newestAtFirstVisit: Int?) {
        self.id = id
        self.story = story
        self.comments = comments
        self.visitedAt = visitedAt
        checkedAt = visitedAt
        self.newestAtFirstVisit = newestAtFirstVisit
    }

    /// Nil if the visit has no story and comments.
    package init?(id: StoryID, stored visit: Visit) {
        guard let story = visit.story, let storedAt = visit.storedAt else { return nil }
        self.init(
            id: id, story: story, comments: visit.comments, visitedAt: storedAt,
            newestAtFirstVisit: visit.newestAtFirstVisit)
    }
}

/// How far the user has read in a discussion.
package struct DiscussionPlace: Equatable, Sendable {
    /// A comment, or nil for the story's own text.
    package var selected: PostID?
    /// The screen line of the selection's first line. Negative if the selection starts above the screen.
    package var line: Int = 0
    package var folded: Set<PostID> = []
    /// Comments that came after the first visit and have been on screen since.
    package var viewed: Set<PostID> = []

    package init() {}
}
