import FoundationEssentials
import NewsbellModel

/// A value that is stored as JSON. Records are separate from the model, so that renaming a property there cannot
/// change the format. A new field must be optional.
protocol JSONRecord: Codable {}

extension JSONRecord {
    init?(json: String) {
        guard let record = try? JSONDecoder().decode(Self.self, from: Data(json.utf8)) else { return nil }
        self = record
    }

    func json() throws -> String {
        String(decoding: try JSONEncoder().encode(self), as: UTF8.self)
    }
}

struct PlaceRecord: JSONRecord {
    private let selected: PostID?
    private let line: Int
    private let folded: Set<PostID>
    private let viewed: Set<PostID>?

    init(_ place: DiscussionPlace) {
        selected = place.selected
        line = place.line
        folded = place.folded
        viewed = place.viewed
    }

    var place: DiscussionPlace {
        var place = DiscussionPlace()
        place.selected = selected
        place.line = line
        place.folded = folded
        place.viewed = viewed ?? []
        return place
    }
}

struct DiscussionRecord: JSONRecord {
    let story: StoryRecord
    let comments: [CommentRecord]

    let checkedAt: Double?

    init(_ discussion: StoredDiscussion) {
        story = StoryRecord(discussion.story)
        comments = discussion.comments.map(CommentRecord.init)
        checkedAt = discussion.checkedAt
    }
}

private struct MarkupRecord: Codable {
    let html: String
}

struct StoryRecord: Codable {
    private let title: String
    private let url: String?
    private let author: String?
    private let time: Int?
    private let score: Int?
    private let comments: Int?
    private let text: MarkupRecord?
    private let replies: [PostID]
    private let pollOptions: [PostID]
    private let tags: [String]?
    private let removal: String?

    init(_ story: Story) {
        title = story.title
        url = story.url
        author = story.author
        time = story.time
        score = story.score
        comments = story.comments
        text = story.text.map { MarkupRecord(html: $0.html) }
        replies = story.replies
        pollOptions = story.pollOptions
        tags = story.tags.isEmpty ? nil : story.tags
        removal = story.removal?.rawValue
    }

    func story(id: StoryID, link: DiscussionLink) -> Story {
        var story = Story(id: id, title: title)
        story.discussion = link
        story.url = url
        story.author = author
        story.time = time
        story.score = score
        story.comments = comments
        story.text = text.map { Markup(html: $0.html) }
        story.replies = replies
        story.pollOptions = pollOptions
        story.tags = tags ?? []
        story.removal = removal.flatMap(Removal.init)
        return story
    }
}

struct CommentRecord: Codable {
    private let id: PostID
    private let parent: PostID?
    private let author: String?
    private let time: Int?
    private let text: MarkupRecord
    private let replies: [PostID]
    private let votes: Int?
    private let removal: String?
    private let validator: String?

    init(_ comment: Comment) {
        id = comment.id
        parent = comment.parent
        author = comment.author
        time = comment.time
        text = MarkupRecord(html: comment.text.html)
        replies = comment.replies
        votes = comment.votes
        removal = comment.removal?.rawValue
        // Without a validator, the next visit fetches the comment again, and learns that it is delayed.
        validator = comment.isDelayed ? nil : comment.validator
    }

    var comment: Comment {
        var comment = Comment(id: id)
        comment.parent = parent
        comment.author = author
        comment.time = time
        comment.text = Markup(html: text.html)
        comment.replies = replies
        comment.votes = votes
        comment.removal = removal.flatMap(Removal.init)
        comment.validator = validator
        return comment
    }
}
