import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

extension KeyContext {
    fileprivate static let subscribing: KeyContext = KeyContext("Typing an address to subscribe to", takesText: true)
}

/// Takes the address of a feed or a site, finds the feed, and subscribes to it.
struct SubscribingScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .subscribing, [Binding([.enter], .accept, "Subscribe", hint: "subscribe"), .cancel])

    private var editor: LineEditor
    private var discovery: Load<Result<FeedDiscovery.Found, Failure>>?
    private var failure: Failure?

    /// A line that was typed at the prompt is looked up at once.
    init(line: String = "", context: ScreenContext) {
        editor = LineEditor(text: line)
        lookUp(in: context)
    }

    var loads: [any BackgroundLoad] { discovery.map { [$0] } ?? [] }

    func chrome(in context: ScreenContext) -> Chrome {
        let field = editor.field(prompt: Line(" Subscribe to ", .heading), width: context.size.columns)
        return Chrome(field: field, keys: .subscribing)
    }

    func body(in context: ScreenContext) -> [Line] {
        if let failure { return context.placeholder(["Not subscribed: \(failure.sentence)."]) }
        guard discovery == nil else { return context.placeholder(["Looking for the feed…"]) }
        return context.placeholder([
            "Type the address of a feed or a site, and then any groups.", "For example: blog.example tech",
        ])
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        guard let result = discovery?.takeNewest() else { return [] }
        discovery = nil
        switch result {
        case .failure(let cause):
            failure = cause
            return []
        case .success(let found):
            return [.close] + Self.subscribe(to: found, in: context)
        }
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        editor.handle(key)
        discovery = nil
        failure = nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        guard action == .accept, !editor.text.isEmpty else { return [.close] }
        lookUp(in: context)
        return []
    }

    private mutating func lookUp(in context: ScreenContext) {
        let words = Subscription.words(in: editor.text)
        guard let address = words.first else { return }
        let finder = FeedDiscovery(context: context.services.directory.context)
        failure = nil
        discovery = Load(result: { await finder.feed(at: address, tags: Array(words.dropFirst())) })
    }

    /// The first subscription also opens the `web` tab.
    private static func subscribe(to found: FeedDiscovery.Found, in context: ScreenContext) -> [Intent] {
        var options = context.configuration.feeds.options
        let opening: [Intent] = Subscription.all(in: options).isEmpty ? [.showTab(Feed(.web), replacing: nil)] : []
        options.add(found.subscription)
        let receipt = "Subscribed to \(found.title ?? found.subscription.name)"
        let others = found.others.map { "The page also has the feed " + $0 }
        let telling: Intent =
            others.isEmpty ? .remark("\(receipt)") : .notice(([receipt] + others.prefix(5)).joined(separator: "\n"))
        return [telling, .setOptions(options)] + opening
    }
}
