import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// An author's profile card, above their latest stories and comments.
struct AuthorScreen: Screen {
    private var items: FeedScreen
    private let documents: DocumentViewCache = DocumentViewCache()

    init(name: String, feed: Feed) {

        items = FeedScreen(feed: feed, title: name)
    }

    var storyList: StoryList? { items.storyList }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = items.chrome(in: context)
        if let feed = storyList?.feed, !context.configuration.feeds.tabs.contains(feed) {
            chrome.banner = Line(
                context.text(of: "\(keyOf: .keepTab) follows them as the tab \(feed.name)", in: .feed), .detail)
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        card(in: context) + items.body(in: belowCard(context))
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        items.update(in: belowCard(context))
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        items.click(line: line - card(in: context).count, in: belowCard(context))
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        items.handle(action, in: belowCard(context))
    }

    private func belowCard(_ context: ScreenContext) -> ScreenContext {
        var inner = context
        inner.size = Size(columns: context.size.columns, rows: context.size.rows - card(in: context).count)
        return inner
    }

    /// The card takes at most half the pane's height.
    private func card(in context: ScreenContext) -> [Line] {
        guard let feed = storyList?.feed, let profile = context.snapshot[feed].profile else { return [] }
        let width = context.proseWidth
        let facts = [
            profile.karma.map { Line("\($0) karma", .accent) },
            profile.joined.map { Line("joined \(context.time.day(of: $0)), ", .detail) + context.time.ageLine(of: $0) },
            Line(profile.itemCount.counting("item"), .detail),
        ]
        var lines = facts.compactMap { $0 }.flowed(to: width)
        if let about = profile.about {
            lines += documents.view(of: about, key: 0, width: DocumentView.Width(prose: width, links: width)).lines
        }
        let room = context.size.rows / 2 - 1
        guard room > 0 else { return [] }
        return (lines.shortened(toRows: room, width: width) + [.rule(width: width)]).indented(by: .spaces(1))
    }
}
