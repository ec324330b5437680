import NewsModel
import Screens
import TerminalUI
import Text

extension KeyContext {
    fileprivate static let singleFeed: KeyContext = KeyContext("One subscription")
}

/// The entries of one feed.
struct SingleFeedScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .singleFeed, .movement + .article + .hiding + [.keepTab, .refresh, .back, .help])

    private let title: String
    private var list: StoryList

    init(feed: Feed, title: String) {
        self.title = title
        list = StoryList(feed: feed)
    }

    var storyList: StoryList? { list }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: title, keys: .singleFeed)
        chrome.status = FeedStatus(feed: list.feed, context: context).parts + list.position
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        list.lines(in: context)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        list.update(in: context)
        return []
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        list.click(line: line, in: context)
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        action == .back ? [.close] : list.handle(action, in: context)
    }
}
