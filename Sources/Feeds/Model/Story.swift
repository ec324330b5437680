import Text

package enum StoryID: Hashable, Sendable, Codable {
    /// Can be fetched by itself, and has a discussion.
    case item(Int)
    /// Known by its address, and only ever delivered with its list.
    case article(String)

    package init(text: String) {
        self = Int(text).map(StoryID.item) ?? .article(text)
    }

    package var text: String {
        switch self {
        case .item(let number): String(number)
        case .article(let address): address
        }
    }

    package var item: Int? {
        if case .item(let number) = self { number } else { nil }
    }
}

/// A row of any feed. Its strings are clean, and its numbers small enough for any arithmetic.
package struct Story: Hashable, Sendable, Codable {
    package static let longestTitle: Int = 500

    package let id: StoryID
    package var title: String
    package var url: String?
    package var author: String?
    package var time: Int?
    package var score: Int?
    package var comments: Int?
    package var publisher: String?
    package var text: Markup?
    package var pictureURL: String?
    /// Top-level comments, ranked.
    package var replies: [Int] = []
    package var pollOptions: [Int] = []
    /// Dead or deleted.
    package var isWithdrawn: Bool = false

    package init(id: StoryID, title: String) {
        self.id = id
        self.title = title
    }

    package var site: String? { url.flatMap(WebAddress.init)?.site }
    package var discussionURL: String? { id.item.map(Self.discussionURL) }
    /// What Enter opens.
    package var link: String? { url ?? discussionURL }

    package static func discussionURL(of item: Int) -> String {
        "https://news.ycombinator.com/item?id=\(item)"
    }
}
