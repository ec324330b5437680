import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

// Converts the replies of Lobsters to the model's types.

extension Story {
    private static let mostTags: Int = 20

    init?(lobsters fields: LenientObject) {
        guard let key = fields.shortID("short_id") else { return nil }
        self.init(id: StoryID(service: .lobsters, key: key), title: fields.text("title")?.asTitle ?? "(untitled)")
        discussion = DiscussionLink(id: id, url: LobstersPages.address(of: id.post, in: id.post))
        url = fields.text("url")?.asAddress
        author = fields.text("submitter_user")?.asName
        time = fields.creationTime
        score = fields.number("score")?.asCount
        comments = fields.number("comment_count")?.asCount
        text = fields.markup("description")
        tags = (fields.texts("tags") ?? []).prefix(Self.mostTags).compactMap(\.asName)
    }
}

extension WholeThread {
    /// The comments come flat, with each one after its parent.
    init?(lobsters fields: LenientObject) {
        guard var story = Story(lobsters: fields), let listed = fields.objects("comments") else { return nil }
        var comments: [Comment] = []
        var indices: [PostID: Int] = [:]

        for var comment in listed.compactMap(Comment.init(lobsters:)) where indices[comment.id] == nil {
            if let parent = comment.parent.flatMap({ indices[$0] }) {
                comments[parent].replies.append(comment.id)
            } else {
                comment.parent = story.id.post
                story.replies.append(comment.id)
            }
            indices[comment.id] = comments.count
            comments.append(comment)
        }
        self.init(story: story, comments: comments)
    }
}

extension Comment {
    /// An id is a name even if it has only digits, since a higher one is not newer.
    fileprivate init?(lobsters fields: LenientObject) {
        guard let key = fields.shortID("short_id") else { return nil }
        self.init(id: .name(key))
        parent = fields.shortID("parent_comment").map(PostID.name)
        time = fields.creationTime

        if fields.flag("is_moderated") == true {
            removal = .moderated
        } else if fields.flag("is_deleted") == true {
            removal = .deleted
        } else {
            author = fields.text("commenting_user")?.asName
            votes = fields.number("score")?.asCount
            text = fields.markup("comment") ?? text
        }
    }
}

extension LenientObject {
    fileprivate var creationTime: Int? { text("created_at").flatMap(unixTime(ofISODate:))?.asTime }

    fileprivate func shortID(_ name: String) -> String? {
        text(name).flatMap { $0.isPlainKey ? $0 : nil }
    }

    /// Makes relative links absolute, such as those of @mentions.
    fileprivate func markup(_ name: String) -> Markup? {
        text(name)?.replacing(/(<a [^<>]{0,200}href=")(\/\/?)/) {
            $0.1 + ($0.2 == "/" ? LobstersPages.origin : "https:") + $0.2
        }.asMarkup
    }
}
