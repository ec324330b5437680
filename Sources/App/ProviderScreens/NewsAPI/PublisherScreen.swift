import NewsbellModel
import NewsbellNewsAPI
import NewsbellScreens
import NewsbellText
import NewsbellWidgets

extension Action {
    fileprivate static let openSite: Action = Action("open-site")
}

extension KeyContext {
    fileprivate static let publisher: KeyContext = KeyContext("A publisher")
}

/// A publisher's profile, above its articles.
struct PublisherScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .publisher,
        .movement + .article + .triage + [
            Binding(["w"], .openSite, "Open the publisher's site", hint: "website"), .keepTab, .refresh, .back, .help,
        ])

    private let publisher: Publisher
    private var articles: StoryList

    init(publisher: Publisher) {
        self.publisher = publisher
        articles = StoryList(feed: Feed(.publisher, argument: publisher.id))
    }

    var storyList: StoryList? { articles }

    func chrome(in context: ScreenContext) -> Chrome {
        let header = Line(" " + publisher.name, .heading) + Line("  " + articles.feed.name, .detail)
        var chrome = Chrome(header: header, keys: .publisher)
        chrome.status = FeedStatus(feed: articles.feed, context: context).parts
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        profile(in: context) + articles.lines(in: belowProfile(context))
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        articles.update(in: belowProfile(context))
        return []
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        articles.click(line: line - profile(in: context).count, in: belowProfile(context))
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        switch action {
        case .back:
            return [.close]
        case .openSite:
            guard let url = publisher.url else { return [.remark("This publisher gives no address")] }
            return [.effect(.open(url))]
        default:
            return articles.handle(action, in: belowProfile(context))
        }
    }

    /// The description is shortened so that the profile takes at most half the height.
    private func profile(in context: ScreenContext) -> [Line] {
        let width = context.proseWidth
        let factLines = facts.flowed(to: width)
        let room = max(1, context.size.rows / 2 - factLines.count - 1)
        let description = publisher.description.map { Line.wrapping($0, to: width) } ?? []
        let lines = (description.shortened(toRows: room, width: width) + factLines).indented(by: .spaces(1))
        return context.isShort ? lines : lines + [Line()]
    }

    private var facts: [Line] {
        let country = publisher.country.map { "country: \($0)" }
        let language = publisher.language.map { "language: \($0)" }
        var facts = [publisher.category, country, language].compactMap { $0 }.map { Line($0, .detail) }
        if let url = publisher.url {
            facts.append(Line(url, look: .role(.link), link: url))
        }
        return facts
    }

    private func belowProfile(_ context: ScreenContext) -> ScreenContext {
        var rest = context
        rest.size = Size(columns: context.size.columns, rows: context.size.rows - profile(in: context).count)
        return rest
    }
}
