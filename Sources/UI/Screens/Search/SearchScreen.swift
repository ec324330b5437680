import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellText
import NewsbellWidgets

/// A search that runs as the user types. Each query is a separate feed, so a late reply cannot replace newer results.
struct SearchScreen: Screen {
    private let searches: [SearchDescription]
    private var searchIndex: Int = 0
    private var editor: LineEditor = LineEditor()
    private var isTyping: Bool = true
    private var chosenRefinement: SearchRefinement = SearchRefinement()
    private(set) var storyList: StoryList?
    /// The debounce deadline: the search is sent at this time unless the user types again.
    private(set) var deadline: Instant?

    private init(_ searches: [SearchDescription]) {
        self.searches = searches
    }

    static func opening(from feed: Feed, in context: ScreenContext) -> [Intent] {
        let searches = context.services.directory.catalog.searches(from: feed)
        return searches.isEmpty ? [] : [.open(SearchScreen(searches))]
    }

    private var search: SearchDescription { searches[searchIndex] }
    private var refinement: SearchRefinement? { search.isRefinable ? chosenRefinement : nil }

    private var keys: KeyContext {
        if !search.isMetered {
            return isTyping ? .searchInput : .searchResults
        }
        return isTyping ? .articleInput : .articleResults
    }

    func chrome(in context: ScreenContext) -> Chrome {
        let field = editor.field(prompt: Line(" \(search.prompt) ", .heading), width: context.size.columns)
        var chrome = isTyping ? Chrome(field: field, keys: keys) : Chrome(header: field.line, keys: keys)
        if let refinement {
            chrome.banner = [Line(refinement.order.rawValue), Line(refinement.period.rawValue)].dotted
        } else {
            chrome.idleActions = [.cycleOrder, .cyclePeriod]
        }
        if let storyList {
            chrome.unhintedActions = storyList.unhintedActions(in: context)
            chrome.status = FeedStatus(feed: storyList.feed, context: context).parts + storyList.status
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        storyList?.lines(in: context) ?? context.placeholder(search.invitation, keys: keys)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        if let deadline, context.time.now.instant >= deadline {
            send()
        }
        storyList?.update(in: context)
        return []
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        guard isTyping else { return }
        let before = editor.text
        editor.handle(key)
        guard editor.text != before else { return }
        if editor.text.count >= search.shortestAutomaticQuery {
            deadline = context.time.now.instant + search.pause
        } else {
            deadline = nil
            storyList = nil
        }
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        isTyping = isTyping && storyList == nil
        return storyList?.click(line: line, in: context)
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        switch action {
        case .back:
            return [.close]
        case .search:
            isTyping = true
        case .accept:
            isTyping = editor.text.isEmpty
            if hasFailedForTheseWords(in: context) {
                return [.effect(.feed(.refresh))]
            }
        case .cycleOrder:
            chosenRefinement.order.advance()
        case .cycleScope:
            searchIndex = (searchIndex + 1) % searches.count
        case .cyclePeriod:
            chosenRefinement.period.advance()
        default:
            return storyList?.handle(action, in: context) ?? []
        }
        send()
        return []
    }

    private func hasFailedForTheseWords(in context: ScreenContext) -> Bool {
        guard let feed = storyList?.feed, feed.argument == editor.text else { return false }
        guard case .failing = context.snapshot[feed].health else { return false }
        return true
    }

    private mutating func send() {
        deadline = nil
        guard !editor.text.isEmpty else {
            storyList = nil
            return
        }
        let feed = Feed(search.kind, argument: editor.text, refinement: refinement)
        if storyList?.feed != feed {
            storyList = StoryList(feed: feed)
        }
    }
}
