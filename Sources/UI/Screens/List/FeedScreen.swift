import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    static let feed: KeyContext = KeyContext("A feed opened by itself")
}

/// A single feed, shown over the tabs.
package struct FeedScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .feed,
        .movement + .story + .triage + [
            Binding(["/"], .search, "Search", hint: Binding.Hint("search", .extra)), .keepTab, .refresh, .back, .help,
        ])

    private let title: String
    private var list: StoryList
    private var isInInbox: Bool = false

    package init(feed: Feed, title: String) {
        self.title = title
        list = StoryList(feed: feed)
    }

    /// A feed that is opened from the tree of subscriptions. The cursor starts on its first unread entry.
    package init(inboxFeed feed: Feed, title: String) {
        self.init(feed: feed, title: title)
        list.startsAtUnread = true
        isInInbox = true
    }

    package var storyList: StoryList? { list }

    package func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: title, keys: .feed)
        chrome.status = FeedStatus(feed: list.feed, context: context).parts + list.status
        chrome.unhintedActions = list.unhintedActions(in: context)
        chrome.idleActions = list.idleActions(in: context)
        return chrome
    }

    package func body(in context: ScreenContext) -> [Line] {
        list.lines(in: context)
    }

    package mutating func update(in context: ScreenContext) -> [Intent] {
        list.update(in: context)
        return []
    }

    package mutating func click(line: Int, in context: ScreenContext) -> Action? {
        list.click(line: line, in: context)
    }

    package mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        switch action {
        case .back:
            return [.close]
        // Once a feed of the inbox is read, reading goes on in the next feed.
        case .read where isInInbox && list.isFinished:
            return [.close, .perform(.nextUnseen)]
        case .readNextUnread where isInInbox:
            let intents = list.handle(action, in: context)
            return list.isFinished ? [.close, .perform(action)] : intents
        case .search:
            return SearchScreen.opening(from: list.feed, in: context)
        default:
            return list.handle(action, in: context)
        }
    }
}

extension Route {
    /// Creates a route whose key shows one feed.
    package init(_ key: Key, _ action: Action, showing feed: Feed, title: String) {
        self.init(Binding([key], action, title), keys: []) { _ in FeedScreen(feed: feed, title: title) }
    }
}
