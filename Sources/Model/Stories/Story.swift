import NewsbellText

/// A row of any feed: a story, or a comment under the title of its story. Its strings are clean, and its numbers
/// are small enough for any arithmetic.
package struct Story: Hashable, Sendable {
    package enum Body: Hashable, Sendable {
        case none
        /// The store has it, and gives it when it is wanted.
        case inStore
        case loaded(Markup)
    }

    package static let longestTitle: Int = 500

    package let id: StoryID
    package var title: String
    package var url: String?
    package var author: String?
    package var time: Int?
    package var score: Int?
    package var comments: Int?
    package var publisher: String?
    package var body: Body = .none
    package var pictureURL: String?
    package var discussion: DiscussionLink?
    /// For a comment, one line of what it replies to, where that is known.
    package var answers: String?
    /// Top-level comments, ranked.
    package var replies: [Int] = []
    package var pollOptions: [Int] = []
    package var removal: Removal?
    /// Other entries of its feed have the same link. Its service says so each time, and it is not stored with the story.
    package var sharesLink: Bool = false

    package init(id: StoryID, title: String) {
        self.id = id
        self.title = title
    }

    /// The body, if it is at hand.
    package var text: Markup? {
        get {
            guard case .loaded(let markup) = body else { return nil }
            return markup
        }
        set { body = newValue.map(Body.loaded) ?? .none }
    }

    package var isComment: Bool { discussion?.comment != nil }
    /// The start of a comment's text, as one line. Nil for a story.
    package var commentStart: String? { isComment ? text?.firstLine : nil }
    package var isWithdrawn: Bool { removal != nil }
    package var site: String? { url.flatMap(WebAddress.init)?.site }
    /// What the browser is given.
    package var link: String? { url ?? discussion?.url }
}

/// Where a row is discussed.
package struct DiscussionLink: Hashable, Sendable {
    package let id: Int
    /// The comment that the row stands for, if it is one.
    package let comment: Int?
    package let url: String

    package init(id: Int, comment: Int? = nil, url: String) {
        self.id = id
        self.comment = comment
        self.url = url
    }
}

/// Why a story or a comment is no longer shown by its service.
package enum Removal: String, Sendable {
    case deleted, dead
}
