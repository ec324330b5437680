import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension KeyContext {
    fileprivate static let subscriptions: KeyContext = KeyContext("Subscriptions")

}

extension Action {
    fileprivate static let subscribe: Action = Action("subscribe")
    fileprivate static let unsubscribe: Action = Action("unsubscribe")

}

/// Lists the subscriptions, and lets the user open, add or remove one.
struct SubscriptionsScreen: Screen {
    /// The rows are reloaded when any of these values changes.
    private struct Inputs: Equatable {
        let options: ServiceOptions
        let progress: RefreshProgress?
        let health: FeedHealth
        let problems: [FeedProblem]
    }

    static let keys: [Keymap.Section] = [
        Keymap.Section(
            .subscriptions,
            .movement + [
                Binding([.enter, " "], .open, "Its entries", hint: "open"),
                Binding(["a", "+"], .subscribe, "Subscribe to a feed or a site", hint: "add"),
                Binding(["d", "-"], .unsubscribe, "Unsubscribe", hint: "remove"),
                Binding(["U"], .undo, "Take back the last removal"), .refresh, .back, .help,
            ])

    ]

    /// Nil until the rows have been loaded.
    private var rows: [SubscriptionRow]?
    private var inputs: Inputs?
    private var rowsLoad: Load<[SubscriptionRow]>?
    private var cursor: RowCursor = RowCursor()

    private var removed: [Subscription] = []

    /// This list is never drawn. Holding it makes the engine refresh the subscriptions and count their unread entries.
    let storyList: StoryList? = StoryList(feed: Feed(.web))

    var loads: [any BackgroundLoad] {
        let loads: [(any BackgroundLoad)?] = [rowsLoad]
        return loads.compactMap { $0 }
    }

    private var selected: SubscriptionRow? { rows?.prefix(cursor.index + 1).last }

    func chrome(in context: ScreenContext) -> Chrome {

        var chrome = Chrome(title: "Subscriptions", keys: .subscriptions)
        if let rows, let selected {
            chrome.banner = Line(selected.subscription.name, .detail)
            chrome.status = [Line("\(min(cursor.index + 1, rows.count))/\(rows.count)", .detail)]
            chrome.status += context.snapshot[Feed(.web)].progress.map { [Line($0.text, .detail)] } ?? []
            chrome.status += selected.record?.error.map { [Line($0, .warning)] } ?? []
        } else {
            chrome.unhintedActions = [.open, .unsubscribe]
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        guard let rows else { return [] }
        guard !rows.isEmpty else {
            let advice: Message =
                "Press \(keyOf: .subscribe) to add a feed or a site. To bring them from another reader, run newsbell import FILE."
            return context.placeholder(["There are no subscriptions yet.", advice], keys: .subscriptions)
        }
        return cursor.lines(count: rows.count, size: context.size) { rows[$0].line(isSelected: $1, in: context) }
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        rows = rowsLoad?.takeNewest() ?? rows
        let web = context.snapshot[Feed(.web)]
        let current = Inputs(
            options: context.configuration.feeds.options, progress: web.progress, health: web.health,
            problems: web.problems)
        if current != inputs {
            inputs = current
            let library = context.services.directory.context.library
            rowsLoad = Load(result: { [options = current.options] in
                await SubscriptionRow.all(in: options, library: library)
            })
        }

        return []
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        cursor.click(line: line, count: rows?.count ?? 0, height: context.size.rows) ? .open : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {

        if cursor.handle(action, count: rows?.count ?? 0, height: context.size.rows) { return [] }
        switch action {
        case .subscribe:
            return [.open(SubscribingScreen(context: context))]
        case .open:
            guard let selected, let feed = Feed(address: selected.subscription.url) else { return [] }
            return [.open(FeedScreen(feed: feed, title: selected.title))]
        case .unsubscribe:
            return removeSelected(in: context)
        case .refresh:
            return [.effect(.feed(.refresh))]
        case .undo:
            return removed.popLast().map { subscribe(to: $0, in: context) } ?? [.remark("Nothing has been removed")]
        default:
            return [.close]
        }
    }

    /// The first subscription also opens the `web` tab.
    private func subscribe(to subscription: Subscription, in context: ScreenContext) -> [Intent] {
        var options = context.configuration.feeds.options
        let isFirst = options[all: .subscribe].isEmpty
        options.subscribe(to: [subscription])
        return [.setOptions(options)] + (isFirst ? [.showTab(Feed(.web), replacing: nil)] : [])
    }

    private mutating func removeSelected(in context: ScreenContext) -> [Intent] {
        guard let selected else { return [] }
        rows?.removeAll { $0.subscription == selected.subscription }
        removed.append(selected.subscription)
        var options = context.configuration.feeds.options
        options.unsubscribe(from: selected.subscription)
        return [.setOptions(options), .remark("Unsubscribed from \(selected.title); \(keyOf: .undo) takes it back")]
    }
}
