import NewsbellModel

/// Everything that a screen knows about one discussion at one moment.
package struct DiscussionSnapshot: Equatable, Sendable {
    package let id: StoryID
    package var story: Story?
    package var pollOptions: [Comment] = []
    /// In display order.
    package var rows: [CommentRow] = []
    /// The highest `Comment.recency` at the first visit. Later comments are new until the user has seen them.
    package var newestAtFirstVisit: Int?
    /// True once every comment has been requested once, whatever the result.
    package var isLoaded: Bool = false
    package var isCutShort: Bool = false
    /// True if a response from the service is overdue, so replies may be missing.
    package var isSlow: Bool = false
    package var failure: Failure?
    /// The user's position at the last visit.
    package var place: DiscussionPlace?

    package init(id: StoryID, story: Story?) {
        self.id = id
        self.story = story
    }

    /// One failure for each comment that could not be loaded.
    package var commentFailures: [Failure] {
        rows.compactMap { row in
            guard case .failed(let failure) = row.content else { return nil }
            return failure
        }
    }

    package var loadedCommentCount: Int { rows.count { $0.comment != nil } }

    /// The count to show: the loaded comments once all have loaded, and until then at least the service's count.
    package var commentCount: Int {
        let isWhole = isLoaded && !isCutShort && failure == nil && commentFailures.isEmpty
        return isWhole ? loadedCommentCount : max(loadedCommentCount, story?.comments ?? 0)
    }

    package func cameAfterFirstVisit(_ row: CommentRow) -> Bool {
        guard row.comment != nil, let newestAtFirstVisit else { return false }
        return row.recency > newestAtFirstVisit
    }
}

package struct CommentRow: Equatable, Sendable {
    package enum Content: Equatable, Sendable {
        case comment(Comment)
        case removed(Removal)
        case loading
        case failed(Failure)
    }

    package let id: PostID
    package let parent: PostID
    package let depth: Int
    package let content: Content
    /// The number of following rows that are replies to this one, at any depth.
    package var descendants: Int = 0

    package init(id: PostID, parent: PostID, depth: Int, content: Content) {
        self.id = id
        self.parent = parent
        self.depth = depth
        self.content = content
    }

    package var comment: Comment? {
        guard case .comment(let comment) = content else { return nil }
        return comment
    }

    package func raised(by levels: Int) -> CommentRow {
        var row = CommentRow(id: id, parent: parent, depth: depth - levels, content: content)
        row.descendants = descendants
        return row
    }

    var recency: Int { comment?.recency ?? id.number ?? 0 }

    /// The placeholder for a comment that cannot be shown.
    package var stub: String? {
        switch content {
        case .comment: nil
        case .removed(let removal): "[\(removal.rawValue)]"
        case .loading: "[loading…]"
        case .failed(let failure): "[not loaded: \(failure.sentence)]"
        }
    }
}
