import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let item: KeyContext = KeyContext("Finding an item's discussion")
}

/// Shown while newsbell looks up where an item or an address leads. The result then replaces this screen.
struct ItemScreen: Screen {
    private enum Destination: Sendable {
        case discussion(DiscussionLink)
        case feed(Feed)
        case page(String)
        /// The link is private, and is sent only if the user agrees.
        case question(link: String)
    }
    static let keys: Keymap.Section = Keymap.Section(
        .item, [Binding([.enter], .accept, "Send a private feed's link", hint: "send"), .refresh, .back, .help])

    private let title: String
    private let lookUp: @Sendable () async -> Result<Destination, Failure>
    private var load: Load<Result<Destination, Failure>>
    private var failure: Failure?
    private var privateLink: String?

    init(item: PostReference, context: ScreenContext) {
        let directory = context.services.directory
        self.init(title: "Item \(directory.catalog.name(of: item.id))") {
            await directory.discussion(holding: item).map(Destination.discussion)
        }
    }

    /// An entry that names its discussion needs no search.
    init(discussing story: Story, context: ScreenContext) {
        let directory = context.services.directory
        if let item = [story.commentsURL, story.url].lazy.compactMap({ $0.flatMap(directory.catalog.post(atAddress:)) })
            .first
        {
            self.init(item: item, context: context)
            return
        }
        let link = story.url ?? story.commentsURL ?? ""
        self.init(title: "Discussion") {
            guard await !directory.isPrivate(story) else { return .success(.question(link: link)) }
            return await directory.discussion(ofLink: link).map(Destination.discussion).mapError { failure in
                guard let comments = story.commentsURL, !failure.isOutage else { return failure }
                return .refused(advice: "\(failure.sentence). The entry's own comments are at \(comments)")
            }
        }
    }

    private init(link: String, context: ScreenContext) {
        self.init(title: "Discussion") { [services = context.services] in
            await services.directory.discussion(ofLink: link).map(Destination.discussion)
        }
    }

    /// The address is shown as a feed if it is one, and else as an article.
    init(address: String, context: ScreenContext) {
        self.init(title: address.maskingSecrets) {
            [directory = context.services.directory, feeds = context.configuration.feeds] in
            guard let feed = directory.catalog.feed(named: address) else { return .success(.page(address)) }
            let poll = await directory.wholePoll(PollRequest(feed: feed, urgency: .oneOff, configuration: feeds))
            let wasFeedBefore = await directory.context.library.feedRecords()[feed.name]?.confirmedAt != nil
            return .success(poll.failure == nil || wasFeedBefore ? .feed(feed) : .page(address))
        }
    }

    private init(title: String, lookUp: @escaping @Sendable () async -> Result<Destination, Failure>) {
        self.title = title
        self.lookUp = lookUp
        load = Load(result: lookUp)
    }

    var loads: [any BackgroundLoad] { [load] }

    func chrome(in context: ScreenContext) -> Chrome {
        var chrome = Chrome(title: title, keys: .item)
        chrome.status = failure == nil && privateLink == nil ? [Line("loading", .detail)] : []
        chrome.idleActions = privateLink == nil ? [.accept] : []
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        if let privateLink {
            return context.placeholder(Message.question(aboutSending: privateLink), keys: .item)
        }
        guard let failure else { return [] }
        let cause: Message = failure.isOutage ? "It could not be loaded: \(failure.sentence)." : "\(failure.sentence)."
        return context.placeholder([cause, "\(keyOf: .refresh) tries again."], keys: .item)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        switch load.takeNewest() {
        case .success(.feed(let feed)): return [.goToTab(feed)]
        case .success(.page(let url)):
            return [.close, .open(ArticleScreen(link: PageLink(url, from: .user), context: context))]
        case .success(.discussion(let link)):
            return [.close, .open(DiscussionScreen(link, row: nil, context: context))]
        case .success(.question(let link)): privateLink = link
        case .failure(let cause): failure = cause
        case nil: break
        }
        return []
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if action == .back { return [.close] }
        if action == .accept, let privateLink {
            self = ItemScreen(link: privateLink, context: context)
        } else if action == .refresh, failure != nil {
            self = ItemScreen(title: title, lookUp: lookUp)
        }
        return []
    }
}
