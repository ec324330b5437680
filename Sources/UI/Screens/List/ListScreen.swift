import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// The tabs, and the list of the tab in front.
struct ListScreen: Screen {
    /// False while another screen covers the list. Going back must then land on the same story.
    var isVisible: Bool = true
    private(set) var feed: Feed {
        didSet {
            guard feed != oldValue else { return }
            filter = nil
            lists[oldValue]?.narrow(to: nil)
        }
    }
    private let routes: [Route]
    private var lists: [Feed: StoryList] = [:]
    /// The filter of the tab in front. Switching tabs clears it.
    private var filter: ListFilter?
    private var awayTracker: AwayTracker
    private var returnTracker: ReturnTracker = ReturnTracker()

    init(feed: Feed, routes: [Route], now: ClockReading) {
        self.feed = feed
        self.routes = routes
        awayTracker = AwayTracker(now: now)
    }

    private(set) var stories: StoryList {
        get { lists[feed] ?? StoryList(feed: feed) }
        set { lists[feed] = newValue }
    }

    var deadline: Instant? { awayTracker.awayAt }

    var storyList: StoryList? { stories }

    func tab(atColumn column: Int, in context: ScreenContext) -> Feed? {
        guard filter?.isTyping != true else { return nil }
        return tabBar(in: context).tab(atColumn: column, width: context.size.columns).map {
            context.configuration.feeds.tabs[$0]
        }
    }

    func chrome(in context: ScreenContext) -> Chrome {
        if let filter, filter.isTyping {
            return filter.chrome(count: stories.rowCount?.counting("story", plural: "stories") ?? "", in: context)
        }
        var chrome = Chrome(header: tabBar(in: context).line(width: context.size.columns), keys: .list)
        let unseenAbove = stories.unseenCountAbove(in: context)
        if unseenAbove > 0 {
            chrome.banner = Line("↑ \(unseenAbove) new", .badge)
        }
        chrome.status = FeedStatus(feed: feed, context: context).parts + stories.status
        if let filter {
            chrome.status.append(
                Line(context.text(of: "filter: \(filter.editor.text) (\(keyOf: .clearFilter) clears)"), .accent))
        }
        if returnTracker.isOffering {
            // Insert near the start, because the end of the status is cut when space is short.
            chrome.status.insert(
                Line(context.text(of: "\(keyOf: .missed) shows what you missed"), .badge),
                at: min(1, chrome.status.count))
        }
        chrome.unhintedActions = stories.unhintedActions(in: context)
        chrome.signs = Sign.inList
        chrome.basics = .list
        chrome.idleActions =
            stories.idleActions(in: context)
            + routes.filter { !$0.isOffered(context.configuration.feeds.options) }.map(\.binding.action)
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        stories.lines(in: context)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        let now = context.time.now.instant
        let feeds = context.configuration.feeds
        awayTracker.observe(context.snapshot, tabs: feeds.tabs.filter { !feeds.isOldestFirst($0) }, now: now)
        returnTracker.observe(context.snapshot.marks.sitting, now: context.time.now)
        stories.missed = awayTracker.missed[feed] ?? []
        stories.update(in: context)
        if isVisible, awayTracker.isAway(now: now), !feeds.isOldestFirst(feed) {
            stories.restIfScrolled(in: context)
        }
        return []
    }

    /// Records that the user is present.
    mutating func noteKey(_ action: Action?, in context: ScreenContext) -> [Effect] {
        awayTracker.noteKey(context.snapshot, now: context.time.now.instant)
        if action == .missed {
            returnTracker.noteOfferTaken(context.snapshot.marks.sitting, now: context.time.now)
        }
        return returnTracker.noteKey(now: context.time.now.instant)
    }

    mutating func show(_ tab: Feed) {
        feed = tab
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        guard filter?.isTyping == true else { return }
        filter?.type(key)
        stories.narrow(to: filter?.rule)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        filter?.isTyping == true ? nil : stories.click(line: line, in: context)
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if filter?.isTyping == true || action == .clearFilter {
            if filter?.handle(action) != true { filter = nil }
            stories.narrow(to: filter?.rule)
            return []
        }
        let tabs = context.configuration.feeds.tabs
        if let route = routes.first(where: { $0.binding.action == action }) {
            return [.open(route.makeScreen(context))]
        }
        if let index = Action.numberedTabs.firstIndex(of: action) {
            feed = tabs.indices.contains(index) ? tabs[index] : feed
            return []
        }
        switch action {
        case .previous:
            feed = tabs.element(-1, after: feed)
        case .next:
            feed = tabs.element(1, after: feed)
        case .markSeen:
            return [.effect(.feed(.markAll(.seen, feed, Array(context.snapshot[feed].unseen))))]
        case .nextUnseen:
            return visitNextUnseen(in: context)

        case .filter:
            filter = filter ?? ListFilter()
            filter?.isTyping = true
        case .pickTab:
            return [.open(AllFeedsScreen(context: context))]
        case .search:
            return SearchScreen.opening(from: feed, in: context)
        case .cycleSidePane:
            return [.cycleSidePane]
        case .cycleBell:
            let mode = context.configuration.feeds.bell.following
            return [.setBell(mode), .remark("Bell: \(mode.meaning)")]
        case .nextAlert:
            return visitLatestAlert(in: context)
        default:
            return stories.handle(action, in: context)
        }
        return []
    }

    private func tabBar(in context: ScreenContext) -> TabBar {
        let feeds = context.configuration.feeds.tabs
        let tabs = feeds.map { TabBar.Tab(name: $0.shortName, count: context.snapshot[$0].unseenCount) }
        return TabBar(name: "newsbell", tabs: tabs, current: feeds.firstIndex(of: feed) ?? 0)
    }

    private mutating func visitNextUnseen(in context: ScreenContext) -> [Intent] {
        let tabs = context.configuration.feeds.tabs
        let current = tabs.firstIndex(of: feed) ?? 0
        for tab in tabs[current...] + tabs[..<current] {
            let snapshot = context.snapshot[tab]
            let unloaded = snapshot.extent.nextUnseen
            let next =
                tab == feed
                ? stories.next(orUnloaded: unloaded, where: snapshot.unseen.contains)
                : snapshot.rows.map(\.id).first(where: snapshot.unseen.contains) ?? unloaded
            guard let id = next else { continue }
            feed = tab
            stories.update(in: context)
            stories.select(id)
            return [.effect(.feed(.markSeen(tab, [id])))]
        }

        return stories.handle(.nextUnseen, in: context)
    }

    private mutating func visitLatestAlert(in context: ScreenContext) -> [Intent] {
        guard let (alert, story) = context.snapshot.waitingAlerts.last else { return [.remark("No alert is waiting")] }
        let tabs = context.configuration.feeds.tabs
        var candidates = [feed] + tabs
        if alert.reason == .comments, tabs.contains(.saved) {
            candidates.insert(.saved, at: 0)
        }
        let tabWithStory = candidates.first { tab in context.snapshot[tab].rows.contains { $0.id == story.id } }
        guard let tabWithStory else { return [.act(story.isComment ? .comments : .read, on: story)] }
        feed = tabWithStory
        stories.update(in: context)
        stories.select(story.id)
        return switch alert.reason {
        case .comments, .reply: [.act(.comments, on: story)]
        case .rule: [.effect(.feed(.mark(.visitAlerts, story)))]
        }
    }
}

extension BellMode {
    fileprivate var meaning: String {
        switch self {
        case .all: "arrivals and alerts"
        case .alerts: "alerts only"
        case .off: "off"
        }
    }
}
