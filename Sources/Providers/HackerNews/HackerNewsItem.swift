import NewsbellHTTP

/// A story, comment, job, poll or poll option, with its text exactly as the service sent it.
public struct HackerNewsItem: Identifiable, Hashable, Sendable {
    /// What an item is.
    public enum Kind: String, Sendable {
        case story, comment, job, poll
        case pollOption = "pollopt"
    }

    /// The only field that every item has.
    public let id: Int
    /// Nil where the service names none, or one that this library does not know.
    public let kind: Kind?
    /// The author's user name.
    public let author: String?
    /// When the item was posted, in Unix seconds.
    public let time: Int?
    /// May hold HTML entities and control characters.
    public let title: String?
    /// Where a story links to; nil if the service sends none or an empty one.
    public let url: String?
    /// The body, as HTML.
    public let text: String?
    /// A story's points, or a poll option's votes.
    public let score: Int?
    /// The live comments under a story, at any depth.
    public let commentCount: Int?
    /// The direct replies, in ranked order.
    public let replies: [Int]
    /// The id of the item that a comment replies to.
    public let parent: Int?
    /// A poll's options, in order.
    public let pollOptions: [Int]
    /// Whether the author deleted the item.
    public let isDeleted: Bool
    /// Whether moderation killed the item.
    public let isDead: Bool

    init?(_ fields: LenientObject) {
        guard let id = fields.number("id") else { return nil }
        self.id = id
        kind = fields.text("type").flatMap(Kind.init)
        author = fields.text("by")
        time = fields.number("time")
        title = fields.text("title")
        url = fields.text("url").flatMap { $0.isEmpty ? nil : $0 }
        text = fields.text("text")
        score = fields.number("score")
        commentCount = fields.number("descendants")
        replies = fields.numbers("kids") ?? []
        parent = fields.number("parent")
        pollOptions = fields.numbers("parts") ?? []
        isDeleted = fields.flag("deleted") ?? false
        isDead = fields.flag("dead") ?? false
    }
}
