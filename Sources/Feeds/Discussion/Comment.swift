import Text

/// A comment or a poll option.
package struct Comment: Hashable, Sendable, Codable {
    package enum Removal: String, Sendable, Codable { case deleted, dead }

    package let id: Int
    package var parent: Int?
    package var author: String?
    package var time: Int?
    package var text: Markup = Markup(html: "")
    /// Ranked.
    package var replies: [Int] = []
    package var votes: Int?
    package var removal: Removal?
    package var validator: String?

    package init(id: Int) {
        self.id = id
    }

    /// The service withholds some new comments' text for a while.
    var isDelayed: Bool { text.html == "[delayed]" }
}
