import Feeds

/// A search that runs as the user types. Each wording is a feed of its own, so a late reply has nowhere to land.
struct SearchScreen: ScreenState {
    private let findsArticles: Bool
    private var editor: LineEditor = LineEditor()
    private var isTyping: Bool = true
    private var lookup: Lookup = Lookup(words: "")
    private var results: StoryList?
    private(set) var sendAt: Timestamp?

    init(findsArticles: Bool) {
        self.findsArticles = findsArticles
    }

    var storyList: StoryList? { results }

    /// Article searches are scarce, so they wait for a longer pause and a real word.
    private var pause: Timestamp { findsArticles ? 0.6 : 0.2 }
    private var shortestUnasked: Int { findsArticles ? 3 : 1 }

    func chrome(in scene: Scene) -> Chrome {
        let field = editor.field(
            prompt: Line(findsArticles ? " Articles " : " Search ", .strong), width: scene.size.columns)
        let keymap: Keymap =
            findsArticles ? (isTyping ? .articleInput : .articleResults) : (isTyping ? .searchInput : .searchResults)
        var chrome = Chrome(header: field.line, keymap: keymap, cursor: isTyping ? field.cursor : nil)
        if !findsArticles { chrome.banner = [Line(lookup.order.rawValue), Line(lookup.period.rawValue)].dotted }
        chrome.status = results.map { FeedStatus(feed: $0.feed, scene: scene).parts } ?? []
        return chrome
    }

    func body(in scene: Scene) -> [Line] {
        let invitation =
            findsArticles
            ? [
                "Type to search NewsAPI's articles.",
                "Each search spends one request: it is sent after a pause, or on Enter.",
            ]
            : ["Type to search Hacker News."]
        return results?.lines(in: scene) ?? .message(invitation, in: scene)
    }

    mutating func settle(in scene: Scene) -> [Effect] {
        if let sendAt, scene.moment.now >= sendAt { send() }
        results?.settle(in: scene)
        return []
    }

    mutating func type(_ key: Key, in scene: Scene) {
        guard isTyping else { return }
        let before = editor.text
        editor.handle(key)
        guard editor.text != before else { return }
        sendAt = editor.text.count >= shortestUnasked ? scene.moment.now + pause : nil
        if sendAt == nil { results = nil }
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        switch action {
        case .back: return [.pop]
        case .search: isTyping = true
        case .accept:
            isTyping = editor.text.isEmpty
            if let results, editor.text == lookup.words, case .failing = scene.snapshot[results.feed].health {
                return [.effect(.feed(.refresh))]
            }
        case .cycleOrder: lookup.order = lookup.order.following
        case .cyclePeriod: lookup.period = lookup.period.following
        default: return results?.handle(action, in: scene) ?? []
        }
        send()
        return []
    }

    private mutating func send() {
        (sendAt, lookup.words) = (nil, editor.text)
        let feed: Feed = findsArticles ? .articles(lookup.words) : .lookup(lookup)
        if results?.feed != feed { results = lookup.words.isEmpty ? nil : StoryList(feed: feed) }
    }
}
