import Feeds

/// The tabs, and the list of the one in front.
struct ListScreen: ScreenState {
    /// False while another screen covers the list: going back must land on the same story.
    var isInFront: Bool = true
    private(set) var tabs: [Feed]
    private var feed: Feed
    private var lists: [Feed: StoryList] = [:]
    private var attendance: Attendance

    init(tabs: [Feed], feed: Feed, now: Timestamp) {
        (self.tabs, self.feed) = (tabs, feed)
        attendance = Attendance(now: now)
    }

    private(set) var stories: StoryList {
        get { lists[feed] ?? StoryList(feed: feed) }
        set { lists[feed] = newValue }
    }

    var awayAt: Timestamp { attendance.awayAt }

    func chrome(in scene: Scene) -> Chrome {
        let tabBar = TabBar(
            tabs: tabs.map { ($0.name, scene.snapshot[$0].unseen.count) }, current: tabs.firstIndex(of: feed) ?? 0)
        var chrome = Chrome(header: tabBar.line(width: scene.size.columns), keymap: .list)
        let above = stories.unseenAbove(in: scene)
        chrome.banner = above > 0 ? Line("↑ \(above) new", .strong) : nil
        chrome.status = FeedStatus(feed: feed, scene: scene).parts
        chrome.idleActions = feed.pace == .metered ? Action.needingDiscussion : []
        return chrome
    }

    func body(in scene: Scene) -> [Line] { stories.lines(in: scene) }

    mutating func settle(in scene: Scene) -> [Effect] {
        attendance.observe(scene.snapshot, tabs: tabs, now: scene.moment.now)
        stories.missed = attendance.missed[feed] ?? []
        stories.settle(in: scene)
        if scene.moment.now >= awayAt, isInFront { stories.restIfScrolled(in: scene) }
        return []
    }

    /// Any key shows that the user is there, and has seen the rows on screen.
    mutating func noteKey(in scene: Scene) -> [Effect] {
        attendance.noteKey(scene.snapshot, now: scene.moment.now)
        let seen = isInFront ? stories.visibleIDs.filter(scene.snapshot[feed].unseen.contains) : []
        return seen.isEmpty ? [] : [.feed(.markSeen(feed, seen))]
    }

    mutating func showTab(numbered key: Key) {
        if let number = Int(key.name), tabs.indices.contains(number - 1) { feed = tabs[number - 1] }
    }

    /// Turns a headlines tab, by preference the one in front, to this category. Without one, it adds one.
    mutating func showHeadlines(_ category: NewsCategory) {
        let chosen = Feed.headlines(category == .general ? nil : category)
        if !tabs.contains(chosen) {
            let reused = ([feed] + tabs).first { if case .headlines = $0 { true } else { false } }
            tabs = reused == nil ? tabs + [chosen] : tabs.map { $0 == reused ? chosen : $0 }
        }
        feed = chosen
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        switch action {
        case .previous, .next: feed = tabs.element(action == .next ? 1 : -1, after: feed)
        case .markSeen: return [.effect(.feed(.markSeen(feed, Array(scene.snapshot[feed].unseen))))]
        case .search: return [.push(SearchScreen(findsArticles: feed.pace == .metered))]
        case .pickCategory:
            let current = if case .headlines(let category?) = feed { category } else { NewsCategory.general }
            return [.push(PickerScreen(category: current))]
        case .nextAlert: return visitAlert(in: scene)
        default: return stories.handle(action, in: scene)
        }
        return []
    }

    private mutating func visitAlert(in scene: Scene) -> [Intent] {
        guard let (alert, story) = scene.snapshot.waitingAlerts.last else { return [.notice("No alert is waiting")] }
        let candidates = (alert.reason == .comments ? tabs.filter { $0 == .saved } : []) + [feed] + tabs
        guard let home = candidates.first(where: { scene.snapshot[$0].rows.contains { $0.id == story.id } }) else {
            return [.act(.details, on: story)]
        }
        feed = home
        stories.select(story.id)
        return [alert.reason == .comments ? .act(.comments, on: story) : .effect(.feed(.visitAlerts(story.id)))]
    }
}
