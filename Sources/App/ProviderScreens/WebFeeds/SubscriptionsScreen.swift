import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellScreens
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds
import NewsbellWidgets

/// The inbox: the subscriptions as a tree, with their unread counts.
struct SubscriptionsScreen: Screen {
    /// The overview is loaded again when any of these changes.
    private struct Inputs: Equatable {
        let progress: RefreshProgress?
        let health: FeedHealth
        let problems: [FeedProblem]
        let entryCount: Int?
    }

    private enum UndoStep {
        case marking
        case removal(Subscription, earlierOptions: ServiceOptions)
    }

    /// This list is never drawn. Holding it makes the engine refresh the subscriptions and count their unread entries.
    let storyList: StoryList? = StoryList(feed: Feed(.web))

    private var view: TreeView = TreeView(tree: SubscriptionTree([], overview: SubscriptionOverview(), now: 0))
    private var subscriptions: [Subscription] = []
    /// Nil until the library has answered.
    private var overview: SubscriptionOverview?
    /// The last counts. The engine has none while one of the feeds is open.
    private var counts: ListCounts?
    private var areCountsFresh: Bool = false
    private var inputs: Inputs?
    private var load: Load<SubscriptionOverview>?
    private var showsHidden: Bool = false
    /// Set while a feed is being sought, with the row to return to.
    private var search: (editor: LineEditor, origin: SubscriptionTree.NodeID)?
    private var undoSteps: [UndoStep] = []
    private var warnedOfRemoval: Subscription?

    var loads: [any BackgroundLoad] { load.map { [$0] } ?? [] }
    var isAwaitingRows: Bool { overview == nil || !areCountsFresh }

    func chrome(in context: ScreenContext) -> Chrome {
        if let search {
            let field = search.editor.field(prompt: Line(" Find a feed ", .heading), width: context.size.columns)
            return Chrome(field: field, keys: .findingFeed)
        }
        let title = Line(" Subscriptions", .heading)
        let total = Line(counts.map { "\($0.unread) unread" } ?? "", .detail)
        let width = TreePainter(foldedGroups: [], context: context).width
        var chrome = Chrome(header: title + total.rightAligned(in: width - title.width), keys: .subscriptions)
        chrome.banner = view.selected.flatMap(Self.banner)
        chrome.status = status(in: context)
        if subscriptions.isEmpty {
            chrome.unhintedActions = [.open, .nextUnseen, .markAllRead, .editFeed, .unsubscribe]
        }
        return chrome
    }

    func body(in context: ScreenContext) -> [Line] {
        guard overview != nil else { return [] }
        guard !subscriptions.isEmpty else {
            let advice: Message =
                "Press \(keyOf: .subscribe) to add a feed or a site. To bring them from another reader, run newsbell import FILE."
            return context.placeholder(["There are no subscriptions yet.", advice], keys: .subscriptions)
        }
        guard !view.isEmpty else { return context.placeholder(["No feed matches."]) }
        return view.lines(size: context.size, row: TreePainter(foldedGroups: view.foldedGroups, context: context).line)
    }

    mutating func update(in context: ScreenContext) -> [Intent] {
        let web = context.snapshot[Feed(.web)]
        areCountsFresh = web.extent.counts != nil
        let newCounts = web.extent.counts ?? counts
        let isRebuilt = rebuildTree(in: context)
        if let newCounts, isRebuilt || newCounts != counts {
            counts = newCounts
            view.tree.take(newCounts)
        }
        reloadOverviewIfStale(web, in: context)
        view.hidesRead = context.configuration.feeds.hidesRead && !showsHidden
        view.soughtText = search?.editor.text
        view.update(height: context.size.rows)
        return []
    }

    mutating func type(_ key: Key, in context: ScreenContext) {
        search?.editor.handle(key)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        view.click(line: line) && search == nil ? .open : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if view.move(action) { return [] }
        if let origin = search.take()?.origin {
            return action == .accept ? go(to: view.selected) : go(to: view.tree.nodes.first { $0.id == origin })
        }
        switch action {
        case .back: return [.close]
        case .subscribe: return [.open(SubscribingScreen(context: context))]
        case .refresh: return [.effect(.feed(.refresh))]
        case .undo: return undo(in: context)
        case .search: search = (LineEditor(), view.selectedID)
        case .showHidden: showsHidden.toggle()
        case .nextUnseen, .readNextUnread:
            guard let node = view.nextFeed(where: { $0.unreadCount > 0 }) else { return [.remark("All is read")] }
            view.select(node.id)
            return action == .readNextUnread ? act(.open, on: node, in: context) + [.perform(.read)] : []
        case .nextTroubled:
            return go(to: view.nextFeed { $0.summary?.trouble != nil }, otherwise: "No feed is failing or silent")
        default: return view.selected.map { act(action, on: $0, in: context) } ?? []
        }
        return []
    }

    private mutating func act(_ action: Action, on node: SubscriptionTree.Node, in context: ScreenContext) -> [Intent] {
        guard let feed = node.feed else { return [] }
        switch (action, node.summary?.subscription) {
        case (.open, _):
            return [.open(FeedScreen(inboxFeed: feed, title: node.title))]
        case (.markAllRead, _):
            guard node.unreadCount > 0 else { return [.remark("Nothing is unread in \(node.title)")] }
            undoSteps.append(.marking)
            // The receipt comes only once the library has written every mark.
            return [
                .effect(.feed(.markFeedRead(feed, title: node.title, unreadCount: node.unreadCount))),
                .remark("Marking \(node.title) read"),
            ]
        case (.foldGroup, _), (.unfoldGroup, nil):
            return setFolded(action == .foldGroup, node)
        case (.editFeed, let subscription?):
            return [.open(SubscriptionEditor(subscription, feedsOwnTitle: node.summary?.record?.title))]
        case (.unsubscribe, let subscription?):
            return unsubscribe(from: subscription, titled: node.title, in: context)
        case (.editFeed, nil), (.unsubscribe, nil):
            return [.remark("This is for a single feed")]
        default:
            return []
        }
    }

    private mutating func unsubscribe(from subscription: Subscription, titled title: String, in context: ScreenContext)
        -> [Intent]
    {
        let earlier = context.configuration.feeds.options
        var options = earlier
        options.remove(subscription)
        guard subscription.isOnServer, subscription.name.hasSecret else {
            undoSteps.append(.removal(subscription, earlierOptions: earlier))
            return [.setOptions(options), .remark("Unsubscribed from \(title); \(keyOf: .undo) takes it back")]
        }
        guard warnedOfRemoval.take() == subscription else {
            warnedOfRemoval = subscription
            return [
                .remark(
                    "This cannot be undone, since the address has a secret; \(keyOf: .unsubscribe) again unsubscribes")
            ]
        }
        return [.setOptions(options), .remark("Unsubscribed from \(title)")]
    }

    /// Folds or unfolds the node's group, or every group for the `.all` node.
    private mutating func setFolded(_ isFolded: Bool, _ node: SubscriptionTree.Node) -> [Intent] {
        let groups = (node.id == .all ? view.tree.nodes : [node]).compactMap(\.group).withoutRepeats
        node.group.map { view.select(.group($0)) }
        view.foldedGroups = isFolded ? view.foldedGroups.union(groups) : view.foldedGroups.subtracting(groups)
        return groups.map { .effect(.store(.folded(group: $0, isFolded))) }
    }

    /// A feed in a folded group shows while the cursor is on it.
    private mutating func go(to node: SubscriptionTree.Node?, otherwise remark: Message? = nil) -> [Intent] {
        guard let node else { return remark.map { [.remark($0)] } ?? [] }
        view.select(node.id)
        return []
    }

    private mutating func undo(in context: ScreenContext) -> [Intent] {
        guard case .removal(let subscription, let earlierOptions) = undoSteps.popLast() else {
            return [.effect(.feed(.undo))]
        }
        var options = context.configuration.feeds.options
        options.restore(subscription, from: earlierOptions)
        return [.setOptions(options), .remark("Subscribed again")]
    }

    /// Returns whether the subscriptions or the overview had changed. The cursor goes to a feed that was added or edited.
    private mutating func rebuildTree(in context: ScreenContext) -> Bool {
        let current = Subscription.all(in: context.configuration.feeds.options)
        let loaded = load?.takeNewest()
        guard let newOverview = loaded ?? overview, loaded != nil || current != subscriptions else { return false }
        view.tree = SubscriptionTree(current, overview: newOverview, now: context.time.now.wallTime)
        if overview == nil {
            view.foldedGroups = newOverview.foldedGroups
        } else if case let added = Set(current).subtracting(subscriptions), added.count == 1 {
            let nodes = view.tree.nodes.filter { $0.summary?.subscription == added.first }
            _ = go(to: nodes.first { $0.id == view.selectedID } ?? nodes.first)
            inputs = nil
        }
        subscriptions = current
        overview = newOverview
        return true
    }

    private mutating func reloadOverviewIfStale(_ web: FeedSnapshot, in context: ScreenContext) {
        let current = Inputs(
            progress: web.progress, health: web.health, problems: web.problems,
            entryCount: counts.map { $0.rows + $0.hidden + $0.muted })
        // Replacing the first load would keep the screen empty for as long as the inputs keep changing.
        guard current != inputs, overview != nil || load == nil else { return }
        inputs = current
        load = Load(result: { [library = context.services.directory.context.library] in
            await library.subscriptionOverview()
        })
    }

    private static func banner(of node: SubscriptionTree.Node) -> Line? {
        guard let feed = node.summary else { return nil }
        let cause = feed.record?.error.map { Line($0, .warning) }
        return [cause, Line(feed.subscription.name, .detail)].compactMap { $0 }.dotted
    }

    private func status(in context: ScreenContext) -> [Line] {
        if let progress = context.snapshot[Feed(.web)].progress { return [Line(progress.text, .detail)] }
        let troubles = [(view.tree.failingCount, "failing"), (view.tree.silentCount, "silent")].filter { $0.0 > 0 }
        guard !troubles.isEmpty else { return [] }
        let text = troubles.map { "\($0) \($1)" }.joined(separator: ", ")
        let role: Role = view.tree.failingCount > 0 ? .warning : .detail
        return [Line(context.text(of: "\(text) (\(keyOf: .nextTroubled))", in: .subscriptions), role)]
    }
}
