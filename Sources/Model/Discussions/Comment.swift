/// A comment in a discussion, or an option in a poll.
package struct Comment: Hashable, Sendable {
    package let id: PostID
    package var parent: PostID?
    package var author: String?
    package var time: Int?
    package var text: Markup = Markup(html: "")
    /// In the service's order of rank.
    package var replies: [PostID] = []
    package var votes: Int?
    package var removal: Removal?
    /// The service withholds the text for now, so the comment must be fetched again.
    package var isDelayed: Bool = false
    /// Makes the next request for this comment conditional.
    package var validator: String?

    package init(id: PostID) {
        self.id = id
    }

    /// Higher for a newer comment of the same discussion: its number, or else its time.
    package var recency: Int { id.number ?? time ?? 0 }
}
