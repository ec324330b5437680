import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let allFeeds: KeyContext = KeyContext("All feeds")
}

/// Lists every feed that there is: the tabs first, with their numbers, and then the rest.
struct AllFeedsScreen: Screen {
    private enum Choice {
        case feed(Feed)
        /// A kind of feed that takes an argument, such as a search's words.
        case kind(FeedKind)

        var name: String {
            switch self {
            case .feed(let feed): feed.name
            case .kind(let kind): "\(kind.name):\(kind.argument?.placeholder ?? "")"
            }
        }

        var summary: String {
            switch self {
            case .feed(let feed): feed.summary
            case .kind(let kind): Feed(kind, argument: kind.argument?.placeholder).summary
            }
        }
    }

    static let keys: Keymap.Section = Keymap.Section(
        .allFeeds,
        .movement + [
            Binding([.enter], .accept, "Visit the feed", hint: Binding.Hint("visit", .main)),
            Binding(["+"], .keepTab, "Keep it as a tab", hint: Binding.Hint("keep", .main)), .back, .help,
        ])

    private static let widestName: Int = 24
    private static let narrowestWithSummaries: Int = 60

    /// The rows keep their order while the screen is open, also when one becomes a tab.
    private let choices: [Choice]
    private var cursor: RowCursor
    private var typedNumber: TypedNumber = TypedNumber()

    init(context: ScreenContext) {
        let catalog = context.services.directory.catalog
        let tabs = context.configuration.feeds.tabs
        let feeds = (tabs + catalog.feeds(under: context.configuration.feeds.options)).withoutRepeats
        // An address can start with either scheme, and one row is enough for both.
        let kinds = catalog.kinds.filter { $0.argument != nil && $0.name != "http" }
        choices = feeds.map(Choice.feed) + kinds.map(Choice.kind)
        cursor = RowCursor(index: tabs.firstIndex(of: context.frontTab) ?? 0)
    }

    var keepableFeed: Feed? {
        if case .feed(let feed) = choices[cursor.index] { feed } else { nil }
    }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: "All feeds", keys: .allFeeds)
        chrome.unhintedActions = keepableFeed == nil ? [.keepTab] : []
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        let tabs = context.configuration.feeds.tabs
        let nameWidth = min(choices.map(\.name.cellWidth).max() ?? 0, Self.widestName, context.size.columns * 2 / 5)

        return cursor.lines(count: choices.count, size: context.size) { index, isSelected in
            let choice = choices[index]
            var (number, news) = (Line(), Line())
            if case .feed(let feed) = choice, let tab = tabs.firstIndex(of: feed) {
                let count = context.snapshot[feed].unseenCount
                number = Line(String(tab + 1), .accent)
                news = count > 0 ? Line("\(count.badge) new  ", .badge) : Line()
            }
            let name = Line(choice.name, isSelected ? .selection : .text)
            return number.rightAligned(in: 3) + .spaces(1) + name.padded(to: max(nameWidth, name.width)) + .spaces(2)
                + news + Line(context.size.columns < Self.narrowestWithSummaries ? "" : choice.summary, .detail)
        }
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        let tabs = context.configuration.feeds.tabs
        guard let number = typedNumber.add(key, upTo: tabs.count),
            let index = choices.firstIndex(where: { $0.name == tabs[number - 1].name })
        else { return }
        cursor.select(index, count: choices.count, height: context.size.rows)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        cursor.click(line: line, count: choices.count, height: context.size.rows) ? .accept : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        typedNumber = TypedNumber()
        if cursor.handle(action, count: choices.count, height: context.size.rows) { return [] }
        guard action == .accept else { return [.close] }

        return switch choices[cursor.index] {
        case .feed(let feed): [.showTab(feed, replacing: nil), .close]
        case .kind(let kind): [.close, .prompt("open \(kind.name):")]
        }
    }
}
