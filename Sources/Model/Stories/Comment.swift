/// A comment in a discussion, or an option in a poll.
package struct Comment: Hashable, Sendable {
    package let id: Int
    package var parent: Int?
    package var author: String?
    package var time: Int?
    package var text: Markup = Markup(html: "")
    /// Ranked.
    package var replies: [Int] = []
    package var votes: Int?
    package var removal: Removal?
    /// The service withholds the text for now, so it must be asked for again.
    package var isDelayed: Bool = false
    /// Makes the next request for this comment conditional.
    package var validator: String?

    package init(id: Int) {
        self.id = id
    }
}
