import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Invented content for the screens.
enum Sample {
    static let now = Int(ManualClock.startTime)

    static let stories: [Story] = [
        "A linker in four hundred lines", "Ask HN: Which of your tools have you used the longest, and why that one?",
        String(repeating: "日", count: 60), "Flags 🏳️‍🌈, cafe\u{301}, שלום and हिन्दी",
    ].enumerated().map { index, title in
        var story = Story.item(index + 1, title)
        story.author = "oxbow"
        story.time = now - 42 - index * 2000
        story.score = 1 + index * 120
        story.comments = index * 17
        if index == 1 {
            story.text = Markup(html: "Mine is a <i>pencil</i>.")
        } else {
            story.url = "https://www.example.com/\(index)"
        }
        return story
    }

    static var article: Story {
        var article = Story(id: .article("https://gazette.example/ferry"), title: "River ferry returns")
        article.publisher = "The Gazette"
        article.time = now - 90_000
        article.url = article.id.key
        article.pictureURL = "https://gazette.example/ferry.png"
        article.text = Markup(html: "After forty years.")
        return article
    }

    static let page = """
        <title>The clock</title><meta name="author" content="mossgrid"><nav><a href="/">Home</a></nav>
        <article><h1>The clock</h1>
        <p>The harbour clock gained <em>four</em> seconds a day, which nobody minded until the ferry left early.
        <h2>Finding the fault</h2>
        <p>We compared it with the <a href="/signal">time signal</a> each noon, and let <code>awk</code> add up:
        <pre>awk '{ drift += $2 } END { print drift / NR, "seconds a day, on the average of all days" }' noon.log</pre>
        <table><tr><th>Week<th>Weather<tr><td>1<td>Mild at first, then frost from the east on most of the nights</table>
        <h2>What changed</h2>
        <ol><li>Moved the <strong>clock</strong>.<li>Kept a <a href="/book">lab book</a>.</ol>
        <blockquote>Wrong in a known way.</blockquote>
        <figure><img src="/hills.png" alt="Hills"><figcaption>The view at noon</figcaption></figure></article>
        """
    static let pageState: ArticleState? = ArticleState(
        article: try? Article(extractingFrom: page, url: "https://tides.example/clock"))

    static var snapshot: Snapshot {
        var snapshot = Snapshot()
        snapshot.stories = Dictionary(uniqueKeysWithValues: (stories + [article]).map { ($0.id, $0) })
        snapshot.marks.apply(.read(stories[1].identity, comments: 12, at: 0))
        snapshot.marks[.item(3)].savedAt = 0

        var feed = FeedSnapshot()
        feed.health = .current
        snapshot.feeds[.saved] = feed

        feed.rows = (1...5).map { FeedRow(id: .item($0), rank: $0) }
        feed.unseen = [.item(1)]
        snapshot.feeds[.news] = feed

        feed.unseen = []
        feed.moves = [.item(2): RankMove(places: 3, until: .distantFuture)]
        feed.health = .failing(since: ManualClock.startTime, retryAt: ManualClock.start.instant + 8, .status(503))
        snapshot.feeds[.top] = feed

        feed.rows = [FeedRow(id: article.id, rank: 1)]
        feed.health = .current
        feed.allowance = Allowance(requestsLeft: 47, nextRefresh: ManualClock.startTime + 3600)
        snapshot.feeds[.source("gazette")] = feed

        feed.sections = [
            FeedSection(title: "general", ids: [article.id], note: nil, hasFailed: false),
            FeedSection(title: "science", ids: [], note: "HTTP 500", hasFailed: true),
        ]
        snapshot.feeds[.digest] = feed
        return snapshot
    }

    static var discussion: DiscussionSnapshot {
        var discussion = DiscussionSnapshot(id: .item(1), story: stories[0])
        discussion.isLoaded = true
        discussion.newestAtFirstVisit = 12
        var deleted = CommentRow(id: 11, parent: 10, depth: 1, content: .removed(.deleted))
        deleted.descendants = 1
        discussion.rows = [
            row(10, "First. See <a href=\"https://example.com/notes\">https://example.com/no...</a>", descendants: 2),
            deleted,
            row(
                12, "&gt; First.<p>Try this:<p><pre><code>  ld -r\n    a.o\n</code></pre>", by: "oxbow", parent: 11,
                depth: 2),
            row(13, (1...40).map { "Paragraph \($0) of a long one." }.joined(separator: "<p>")),
            row(14, "The last word."),
        ]
        return discussion
    }

    static func row(
        _ id: Int, _ html: String, by author: String = "fernwire", parent: Int = 1, depth: Int = 0, descendants: Int = 0
    ) -> CommentRow {
        var comment = Comment(id: .number(id))
        comment.author = author
        comment.time = now - 600
        comment.text = Markup(html: html)
        var row = CommentRow(id: comment.id, parent: .number(parent), depth: depth, content: .comment(comment))
        row.descendants = descendants
        return row
    }

    /// A discussion of the first story, with just these comments.
    static func discussion(_ rows: [CommentRow]) -> DiscussionSnapshot {
        var discussion = discussion
        discussion.rows = rows
        return discussion
    }
}
