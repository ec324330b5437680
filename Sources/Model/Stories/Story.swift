import NewsbellText

/// A row of any feed: a story, a web feed's entry, or a comment under the title of its story.
///
/// The strings hold no control characters, and the numbers are small enough for any arithmetic.
package struct Story: Hashable, Sendable {
    package enum Body: Hashable, Sendable {
        case none
        /// The library has the text, and loads it on request.
        case inStore
        case loaded(Markup)
    }

    package static let longestTitle: Int = 500

    package var id: StoryID
    package var title: String
    package var url: String?
    package var author: String?
    package var time: Int?
    package var score: Int?
    package var comments: Int?
    package var publisher: String?
    package var tags: [String] = []
    package var body: Body = .none
    package var pictureURL: String?
    package var media: Media?
    package var discussion: DiscussionLink?
    /// For an entry, the page with its comments.
    package var commentsURL: String?
    /// For a comment, the first line of what it replies to, if known.
    package var answers: String?
    /// Top-level comments, in order of rank.
    package var replies: [PostID] = []
    package var pollOptions: [PostID] = []
    package var removal: Removal?
    /// For an entry, the web feed that it came from.
    package var source: SourceID?

    package init(id: StoryID, title: String) {
        self.id = id
        self.title = title
    }

    /// The body, if it is loaded.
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
    /// The address of the story's comments, on any site.
    package var discussionURL: String? { discussion?.url ?? commentsURL }

    /// The address to open in the browser.
    package var link: String? { url ?? discussion?.url }
}

/// Where a row is discussed.
package struct DiscussionLink: Hashable, Sendable {
    /// A discussion has the id of the story that starts it.
    package let id: StoryID
    /// Set if the row is one of the discussion's comments.
    package let comment: PostID?
    package let url: String

    package init(id: StoryID, comment: PostID? = nil, url: String) {
        self.id = id
        self.comment = comment
        self.url = url
    }
}

/// Why a service no longer shows a story or a comment.
package enum Removal: String, Sendable {
    case deleted, dead, moderated
}

/// Identifies a web feed by a hash of its address, so that the id is the same in every library.
package struct SourceID: Hashable, Sendable {
    package let number: Int

    package init(number: Int) {
        self.number = number
    }

    /// The address must have its secrets masked.
    package init(address: String) {
        number = Int(StableHash(of: address).value >> 1)
    }
}
