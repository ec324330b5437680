import NewsbellModel

/// Everything that a screen knows about one discussion at one moment.
package struct DiscussionSnapshot: Equatable, Sendable {
    package let id: Int
    package var story: Story?
    package var pollOptions: [Comment] = []
    /// In display order.
    package var rows: [CommentRow] = []
    /// The newest comment at the first visit. Later ones are new until the user has seen them.
    package var newestAtFirstVisit: Int?
    /// Whether every comment has been asked for once, with whatever result.
    package var isLoaded: Bool = false
    package var isCutShort: Bool = false
    /// The service is late with an answer, so replies may be missing.
    package var isSlow: Bool = false
    package var failure: Failure?
    /// Where the user was at the last visit.
    package var place: DiscussionPlace?

    package init(id: Int, story: Story?) {
        self.id = id
        self.story = story
    }

    /// One for each comment that could not be loaded.
    package var commentFailures: [Failure] {
        rows.compactMap { row in
            guard case .failed(let failure) = row.content else { return nil }
            return failure
        }
    }

    package var loadedCommentCount: Int { rows.count { $0.comment != nil } }

    /// The one count that is shown: the comments themselves once all are here, and until then the service's word.
    package var commentCount: Int {
        let isWhole = isLoaded && !isCutShort && failure == nil && commentFailures.isEmpty
        return isWhole ? loadedCommentCount : max(loadedCommentCount, story?.comments ?? 0)
    }

    package func cameAfterFirstVisit(_ row: CommentRow) -> Bool {
        guard row.comment != nil, let newestAtFirstVisit else { return false }
        return row.id > newestAtFirstVisit
    }
}

package struct CommentRow: Equatable, Sendable {
    package enum Content: Equatable, Sendable {
        case comment(Comment)
        case removed(Removal)
        case loading
        case failed(Failure)
    }

    package let id: Int
    package let parent: Int
    package let depth: Int
    package let content: Content
    /// How many of the rows that follow are below this one.
    package var descendants: Int = 0

    package init(id: Int, parent: Int, depth: Int, content: Content) {
        self.id = id
        self.parent = parent
        self.depth = depth
        self.content = content
    }

    package var comment: Comment? {
        guard case .comment(let comment) = content else { return nil }
        return comment
    }

    /// What stands in for a comment that cannot be shown.
    package var stub: String? {
        switch content {
        case .comment: nil
        case .removed(let removal): "[\(removal.rawValue)]"
        case .loading: "[loading…]"
        case .failed(let failure): "[not loaded: \(failure.sentence)]"
        }
    }
}

/// How far the user has got in a discussion.
package struct DiscussionPlace: Equatable, Sendable {
    /// A comment, or nil for the story's own text.
    package var selected: Int?
    /// The screen line of the selection's first line. It is negative when the selection starts above the screen.
    package var line: Int = 0
    package var folded: Set<Int> = []
    /// The comments that came after the first visit and have been on screen since.
    package var viewed: Set<Int> = []

    package init() {}
}
