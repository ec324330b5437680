package struct DiscussionSnapshot: Equatable, Sendable {
    package let id: Int
    package var story: Story?
    package var pollOptions: [Comment] = []
    /// In display order.
    package var rows: [CommentRow] = []
    /// Comments with a higher id are new to the user.
    package var newestSeen: Int?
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
        rows.compactMap { if case .failed(let failure) = $0.content { failure } else { nil } }
    }

    package func isNew(_ row: CommentRow) -> Bool {
        row.comment != nil && row.id > newestSeen ?? .max
    }
}

package struct CommentRow: Equatable, Sendable {
    package enum Content: Equatable, Sendable {
        case comment(Comment)
        case removed(Comment.Removal)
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
        if case .comment(let comment) = content { comment } else { nil }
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

package struct DiscussionPlace: Equatable, Sendable, Codable {
    /// A comment, or nil for the story's own text.
    package var selected: Int?
    /// The screen line of the selection's first line; negative when it starts above the screen.
    package var line: Int = 0
    package var folded: Set<Int> = []

    package init() {}
}
