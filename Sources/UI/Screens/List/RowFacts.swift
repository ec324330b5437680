import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import NewsbellWidgets

/// The styled parts of a story's row. A part is nil if there is nothing to show.
struct RowFacts {
    private static let highScore: Int = 100
    private static let veryHighScore: Int = 300

    let story: Story
    let feed: Feed
    let context: ScreenContext

    let isRead: Bool

    /// The reason that the story has a row here, if not obvious.
    let reason: Line?

    init(story: Story, hiddenBecause: String?, feed: Feed, context: ScreenContext) {
        let alert = feed == .alerts ? context.snapshot.marks.latestAlert(for: story.id) : nil
        reason = (hiddenBecause ?? alert.map { "alert: " + $0.cause }).map { Line($0, .accent) }
        self.story = story
        self.feed = feed
        self.context = context
        isRead = context.snapshot.marks[story.id].isRead
    }

    private var marks: Marks { context.snapshot.marks }

    var age: Line? { story.time.map(context.time.ageLine) }
    var author: Line? { story.author.map { Line($0, .detail) } }
    var publisher: Line? { story.publisher.map { Line($0, .detail) } }
    var tags: Line? { story.tags.isEmpty ? nil : Line(story.tags.joined(separator: ", "), .caption) }
    var media: Line? { story.media.map { Line("▶ " + $0.summary, .accent) } }
    var readMark: Line? { isRead ? Line("read", .detail) : nil }

    /// Nil if there is a publisher, whose name is more informative than the site.
    var site: Line? {
        guard story.publisher == nil, !story.isComment else { return nil }
        return story.site.map { Line($0, .detail) }
    }

    var otherSite: Line? {
        let site = context.snapshot.otherSites[story.id].flatMap(context.services.directory.catalog.site)
        return site.map { Line("also on " + $0.title, .accent) }
    }

    var savedMark: Line? {
        guard marks[story.id].isSaved else { return nil }
        if context.snapshot.unwrittenSaves.contains(story.id) {
            return Line("not stored yet", .warning)
        }
        if marks.isFollowing(story.id, at: context.time.now.wallTime) {
            return Line("following", .accent)
        }
        return feed == .saved ? nil : Line("saved", .accent)
    }

    var points: Line? {
        guard let score = story.score else { return nil }
        let role: Role =
            switch score {
            case Self.veryHighScore...: .veryHighScore
            case Self.highScore...: .highScore
            default: .detail
            }
        return Line(score.counting("point"), role)
    }

    var commentCount: Int? { context.shownCounts.count(of: story) }

    var comments: Line? {
        guard let count = commentCount, count > 0 else { return nil }
        return Line(count.counting("comment"), .detail)
    }

    /// The comments added since the story was read.
    var gainedComments: Line? {
        guard let count = story.comments, let countWhenRead = marks[story.id].commentsRead, count > countWhenRead else {
            return nil
        }
        return Line("(+\(count - countWhenRead))", .fresh)
    }
}
