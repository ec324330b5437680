import HackerNews
import NewsbellModel
import NewsbellProviderKit

// Converts Hacker News items to the model's types.

extension StoryID {
    package init(hackerNewsItem number: Int) {
        self.init(service: .hackerNews, key: String(number))
    }
}

extension DiscussionLink {
    package init(hackerNewsItem number: Int) {
        self.init(id: StoryID(hackerNewsItem: number), url: "https://news.ycombinator.com/item?id=\(number)")
    }

    package init(hackerNewsComment number: Int, in story: Int) {
        self.init(
            id: StoryID(hackerNewsItem: story), comment: .number(number),
            url: DiscussionLink(hackerNewsItem: number).url)
    }
}

extension Story {
    package init(hackerNewsItem number: Int, title: String) {
        self.init(id: StoryID(hackerNewsItem: number), title: title)
        discussion = DiscussionLink(hackerNewsItem: number)
    }

    init(_ item: HackerNewsItem) {
        self.init(hackerNewsItem: item.id, title: item.title?.asTitle ?? item.standInTitle)
        author = item.author?.asName
        url = item.url?.asAddress
        time = item.time?.asTime
        text = item.text?.asMarkup
        score = item.score?.asCount
        comments = item.commentCount?.asCount
        replies = item.replies.map(PostID.number)
        pollOptions = item.pollOptions.map(PostID.number)
        removal = item.removal
    }
}

extension Comment {
    init(_ item: HackerNewsItem) {
        self.init(id: .number(item.id))
        parent = item.parent.map(PostID.number)
        author = item.author?.asName
        time = item.time?.asTime
        replies = item.replies.map(PostID.number)
        votes = item.score?.asCount
        removal = item.removal
        isDelayed = item.text == "[delayed]"
        if removal == nil, let markup = item.text?.asMarkup {
            text = markup
        }
    }
}

extension HackerNewsItem {
    fileprivate var removal: Removal? {
        if isDeleted { return .deleted }
        return isDead ? .dead : nil
    }

    fileprivate var standInTitle: String {
        let noun = kind == .comment ? "comment" : "story"
        if let removal {
            return "A \(removal.rawValue) \(noun)"
        }
        guard kind == .comment else { return "(untitled)" }
        guard let author = author?.asName else { return "A comment" }
        return "A comment by \(author)"
    }
}
