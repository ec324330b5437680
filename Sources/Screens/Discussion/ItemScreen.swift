import NewsModel
import ServiceKit
import TerminalUI
import Text

extension KeyContext {
    fileprivate static let item: KeyContext = KeyContext("Finding an item's discussion")
}

/// Stands in while the discussion of a story, a comment or a link is looked up, and then gives way to it.
struct ItemScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(.item, [.refresh, .back, .help])

    private let title: String
    private let lookUp: @Sendable () async -> Result<DiscussionLink, Failure>
    private var load: Load<Result<DiscussionLink, Failure>>
    private var failure: Failure?

    init(item: Int, context: ScreenContext) {
        self.init(title: "Item \(item)") { [services = context.services] in
            await services.directory.discussion(holding: item)
        }
    }

    init(link: String, context: ScreenContext) {
        self.init(title: "Discussion") { [services = context.services] in
            await services.directory.discussion(ofLink: link)
        }
    }

    private init(title: String, lookUp: @escaping @Sendable () async -> Result<DiscussionLink, Failure>) {
        self.title = title
        self.lookUp = lookUp
        load = Load(result: lookUp)
    }

    var loads: [any BackgroundLoad] { [load] }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: title, keys: .item)
        chrome.status = failure == nil ? [Line("loading", .detail)] : []
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        guard let failure else { return [] }
        let cause: Message = failure.isOutage ? "It could not be loaded: \(failure.sentence)." : "\(failure.sentence)."
        return context.placeholder([cause, "\(keyOf: .refresh) tries again."], keys: .item)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        switch load.takeNewest() {
        case .success(let link): return [.close, .open(DiscussionScreen(link, row: nil, context: context))]
        case .failure(let cause): failure = cause
        case nil: break
        }
        return []
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        guard action == .refresh else { return [.close] }
        if failure != nil {
            self = ItemScreen(title: title, lookUp: lookUp)
        }
        return []
    }
}
