import Feeds
import Screens
import Text

/// The screens alone, on fixed content, with the answers to their requests given at once.
struct Stage {
    static let now = Int(ManualClock.start)

    var reader: Reader
    var effects: [Effect] = []
    var discussion = Stage.discussion

    init(_ keys: [Key] = [], columns: Int = 80, rows: Int = 24) {
        reader = Reader(
            settings: NewsroomSettings(tabs: [.news, .top, .saved, .digest], feed: .news), options: Reader.Options(),
            snapshot: Self.snapshot,
            size: Size(columns: columns, rows: rows), moment: .utc())
        send(.timePassed)
        for key in keys { send(.key(key)) }
    }

    var screen: String { reader.frame.text }

    mutating func press(_ keys: Key...) {
        for key in keys { send(.key(key)) }
    }

    mutating func send(_ event: Event) {
        for effect in reader.update(event, at: .utc()) {
            effects.append(effect)
            switch effect {
            case .openDiscussion: send(.discussion(discussion))
            case .loadPublishers: send(.publishers(.success([Self.publisher])))
            case .loadPicture(let request?): send(.picture(request, .success("\u{1B}[38;5;20;48;5;90m▀▀▀▀\u{1B}[0m\n")))
            default: break
            }
        }
    }

    static let stories: [Story] = [
        "A linker in four hundred lines", "Ask HN: Which of your tools have you used the longest, and why that one?",
        String(repeating: "日", count: 60), "Flags 🏳️‍🌈, cafe\u{301}, שלום and हिन्दी",
    ].enumerated().map { index, title in
        var story = Story(id: .item(index + 1), title: title)
        (story.author, story.time, story.score, story.comments) = (
            "oxbow", now - 42 - index * 2000, 1 + index * 120, index * 17
        )
        (story.url, story.text) =
            index == 1 ? (nil, Markup(html: "Mine is a <i>pencil</i>.")) : ("https://www.example.com/\(index)", nil)
        return story
    }

    static var publisher: Publisher {
        var publisher = Publisher(id: "gazette", name: "The Gazette")
        (publisher.country, publisher.category, publisher.language) = ("us", "general", "en")
        (publisher.url, publisher.description) = (
            "https://gazette.example", "News of the harbour and the hills behind it."
        )
        return publisher
    }

    static var snapshot: Snapshot {
        var article = Story(id: .article("https://gazette.example/ferry"), title: "River ferry returns")
        (article.publisher, article.time, article.url) = ("The Gazette", now - 90_000, article.id.text)
        (article.pictureURL, article.text) = ("https://gazette.example/ferry.png", Markup(html: "After forty years."))
        var snapshot = Snapshot()
        snapshot.stories = Dictionary(uniqueKeysWithValues: (stories + [article]).map { ($0.id, $0) })
        var feed = FeedSnapshot()
        feed.health = .current
        snapshot.feeds[.saved] = feed
        feed.rows = (1...5).map { FeedRow(id: .item($0), rank: $0) }
        feed.unseen = [.item(1)]
        snapshot.feeds[.news] = feed
        (feed.unseen, feed.moves) = ([], [.item(2): RankMove(places: 3, until: .infinity)])
        feed.health = .failing(since: ManualClock.start, retryAt: ManualClock.start + 8, .status(503))
        snapshot.feeds[.top] = feed
        (feed.rows, feed.health) = ([FeedRow(id: article.id, rank: 1)], .current)
        feed.allowance = Allowance(requestsLeft: 47, nextRefresh: ManualClock.start + 3600)
        snapshot.feeds[.source("gazette")] = feed
        feed.sections = [
            FeedSection(title: "general", ids: [article.id], note: nil, hasFailed: false),
            FeedSection(title: "science", ids: [], note: "HTTP 500", hasFailed: true),
        ]
        snapshot.feeds[.digest] = feed
        snapshot.marks.read = [.item(2): 12]
        snapshot.marks.saved = [.item(3): 0]
        return snapshot
    }

    static var discussion: DiscussionSnapshot {
        var discussion = DiscussionSnapshot(id: 1, story: stories[0])
        (discussion.isLoaded, discussion.newestSeen) = (true, 12)
        let texts = [
            "First. See <a href=\"https://example.com/notes\">https://example.com/no...</a>", nil,
            "&gt; First.<p>Try this:<p><pre><code>  ld -r\n    a.o\n</code></pre>",
            (1...40).map { "Paragraph \($0) of a long one." }.joined(separator: "<p>"), "The last word.",
        ]
        for (index, (depth, parent, below)) in [(0, 1, 2), (1, 10, 1), (2, 11, 0), (0, 1, 0), (0, 1, 0)].enumerated() {
            var comment = Comment(id: 10 + index)
            (comment.author, comment.time, comment.text) = (
                index == 2 ? "oxbow" : "fernwire", now - 600, Markup(html: texts[index] ?? "")
            )
            var row = CommentRow(
                id: comment.id, parent: parent, depth: depth,
                content: texts[index] == nil ? .removed(.deleted) : .comment(comment))
            row.descendants = below
            discussion.rows.append(row)
        }
        return discussion
    }
}
