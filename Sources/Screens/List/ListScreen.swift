import FeedEngine
import NewsModel
import Scheduling
import ServiceKit
import Settings
import TerminalUI
import Text

/// The tabs, and the list of the one in front.
struct ListScreen: Screen {
    /// False while another screen covers the list. Going back must then land on the same story.
    var isVisible: Bool = true
    private(set) var feed: Feed
    private let routes: [Route]
    private var lists: [Feed: StoryList] = [:]
    private var awayTracker: AwayTracker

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

    func chrome(in context: ScreenContext) -> Chrome {
        let feeds = context.configuration.feeds.tabs
        let tabs = feeds.map { TabBar.Tab(name: $0.shortName, count: context.snapshot[$0].unseen.count) }
        let tabBar = TabBar(name: "newsbell", tabs: tabs, current: feeds.firstIndex(of: feed) ?? 0)
        var chrome = Chrome(header: tabBar.line(width: context.size.columns), keys: .list)
        let unseenAbove = stories.unseenCountAbove(in: context)
        if unseenAbove > 0 {
            chrome.banner = Line("↑ \(unseenAbove) new", .badge)
        }
        chrome.status = FeedStatus(feed: feed, context: context).parts + stories.position
        chrome.signs = Sign.inList
        chrome.idleActions = feed.has(.hasDiscussions) ? [] : Action.needingDiscussion
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        stories.lines(in: context)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        let now = context.time.now.instant
        awayTracker.observe(context.snapshot, tabs: context.configuration.feeds.tabs, now: now)
        stories.missed = awayTracker.missed[feed] ?? []
        stories.update(in: context)
        if isVisible, awayTracker.isAway(now: now) {
            stories.restIfScrolled(in: context)
        }
        return []
    }

    /// Any key shows that the user is there, and has seen the rows on screen.
    mutating func noteKey(in context: ScreenContext) -> [Effect] {
        awayTracker.noteKey(context.snapshot, now: context.time.now.instant)
        guard isVisible else { return [] }
        let seen = stories.visibleIDs.filter(context.snapshot[feed].unseen.contains)
        return seen.isEmpty ? [] : [.feed(.markSeen(feed, seen))]
    }

    mutating func show(_ tab: Feed) {
        feed = tab
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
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
            return [.effect(.feed(.markSeen(feed, Array(context.snapshot[feed].unseen))))]
        case .search:
            guard let search = context.services.directory.catalog.search(from: feed) else { return [] }
            return [.open(SearchScreen(search))]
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

    private mutating func visitLatestAlert(in context: ScreenContext) -> [Intent] {
        guard let (alert, story) = context.snapshot.waitingAlerts.last else { return [.remark("No alert is waiting")] }
        let tabs = context.configuration.feeds.tabs
        var candidates = [feed] + tabs
        if alert.reason == .comments, tabs.contains(.saved) {
            candidates.insert(.saved, at: 0)
        }
        let tabWithStory = candidates.first { tab in context.snapshot[tab].rows.contains { $0.id == story.id } }
        guard let tabWithStory else { return [.act(.read, on: story)] }
        feed = tabWithStory
        stories.select(story.id)
        return switch alert.reason {
        case .comments: [.act(.comments, on: story)]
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
