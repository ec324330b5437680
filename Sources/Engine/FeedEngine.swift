import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Every decision about the feeds, as a value that does no I/O. An event and the time go in; effects and a
/// snapshot come out. Its parts own the state, and it passes results between them.
struct FeedEngine: Sendable {
    typealias Opening = (_ cachedFeeds: [String], ViewRequest) -> (lists: [String: StoredList], view: LibraryView)

    private static let firstPruneDelay: Seconds = 5

    private let catalog: FeedCatalog
    private var configuration: FeedConfiguration
    private var attention: Attention
    private var poller: FeedPoller
    private var lists: LibraryLists = LibraryLists()
    private var loader: StoryLoader
    private var announcer: ArrivalAnnouncer = ArrivalAnnouncer()
    private var mirror: LibraryMirror
    private var editor: MarkEditor = MarkEditor()
    private var pruneAt: Instant

    /// `open` is called once, for what the first screen needs from the library.
    init(start: EngineStart, catalog: FeedCatalog, storyServices: StoryServices, now: Instant, open: Opening) {
        self.catalog = catalog
        configuration = catalog.resolvingRules(in: start.configuration)
        attention = start.attention
        pruneAt = now + Self.firstPruneDelay
        let selection = FeedSelection(
            front: attention.feed, tabs: configuration.tabs + configuration.watched, catalog: catalog)
        // The other tabs' queries can wait until the first screen is painted.
        var frontAlone = configuration
        frontAlone.tabs = []
        lists.select(frontAlone, attention: attention, isObserver: start.isObserver)
        var request = ViewRequest()
        request.lists = lists.requests
        request.isForFirstScreen = true
        let stored = open(start.isObserver ? [] : selection.polled.map(\.name), request)

        poller = FeedPoller(selection: selection, configuration: configuration, storedLists: stored.lists)
        loader = StoryLoader(services: storyServices, mutes: configuration.mutes, stored: stored.view.stories)
        mirror = LibraryMirror(view: stored.view, isObserver: start.isObserver)
        takePages(stored.view.pages)

        // What arrived just before the last run ended may have no story yet.
        for list in poller.lists {
            let unloaded = list.ids.filter {
                mirror.marks.unseen(in: list.feed).contains($0) && loader.cache[$0] == nil
            }
            announcer.expect(unloaded, in: list.feed, reason: .missedBeforeStart, now: .distantPast)
        }
    }

    /// The reader in one function: a timer polls the id list, the answer is compared with the last, only what
    /// changed is fetched, and a snapshot is published. Each call does whichever of these steps are due.
    mutating func step(after event: EngineEvent, at now: ClockReading) -> EngineStep {
        var round = Round(now: now, writesNothing: mirror.isObserver)
        takeIn(event, &round)
        lists.select(configuration, attention: attention, isObserver: mirror.isObserver)
        poller.sitting = mirror.marks.sitting

        // Compare each id list that has come in with the last one, and start the polls whose time has come.
        for change in poller.compareAnsweredPolls(&round) {
            takeIn(change, &round)
        }
        poller.startDuePolls(&round)

        // Fetch only the stories that are new or have changed, and ring for those that are here.
        announcer.announceWhatIsReady(news, mirror: &mirror, &round)
        loader.startFetches(for: StoryDemand(news, arrivals: announcer.pending, now: now.wallTime), &round)

        // Store what changed, and publish a snapshot.
        planLibraryWork(&round)
        dropUnusedStories()
        return EngineStep(effects: round.allEffects, snapshot: snapshot(at: now), nextDue: round.deadlines.next)
    }

    func snapshot(at now: ClockReading) -> Snapshot {
        news.snapshot(mirror: mirror, announcer: announcer, now: now)
    }

    /// What to ask the library for, on the effect `catchUp`.
    var viewRequest: ViewRequest {
        var request = ViewRequest()
        request.lists = lists.requests
        request.stories = loader.cache.table
        request.listed = poller.lists.flatMap(\.ids) + attention.visibleRows + attention.openStories
        return request
    }

    private var news: NewsState {
        NewsState(
            configuration: configuration, attention: attention, poller: poller, lists: lists, stories: loader.cache,
            marks: mirror.marks)
    }

    private mutating func takeIn(_ event: EngineEvent, _ round: inout Round) {
        switch event {
        case .command(let command):
            handle(command, &round)
        case .polled(let request, let poll):
            poller.receive(poll, for: request)
            loader.noteChanged(poll.changedStories)
        case .streamSignalled(let feed, let signal):
            poller.receive(signal, from: feed, now: round.now.instant)
        case .streamEnded(let feed):
            poller.noteStreamEnded(of: feed, now: round.now.instant)
        case .fetched(let id, let result):
            receive(result, for: id, &round)
        case .heardOfChanges(let service, let result):
            loader.receiveHints(result, from: service, now: round.now.instant)
        case .caughtUp(let view):
            takeIn(view, &round)
        case .claimed(let claim, let result):
            announcer.finish(claim, result: result, news, mirror: &mirror, &round)
        case .timePassed:
            break
        }
    }

    private mutating func takeIn(_ change: ListChange, _ round: inout Round) {
        for story in change.stories where loader.accepts(listed: story) {
            if change.isTracked {
                announcer.noteIfNewlyMatching(story, news, now: round.now.instant)
            }
            let hasChanged = loader.receive(listed: story, now: round.now.instant)
            // A story that has just entered the list may have been loaded by a search, which caches nothing.
            if change.isTracked, hasChanged || change.hasNewOrder {
                loader.cache.stored(story.id).map { round.record(.story($0)) }
            }
            announcer.alertIfCommentsGrew(on: story.id, news, mirror: &mirror, &round)
        }
        if !configuration.watched.contains(change.feed) || configuration.tabs.contains(change.feed) {
            mirror.note(change, &round)
        }
        announcer.note(change, now: round.now.instant)
        if change.hasRecovered {
            loader.retryFailures()
        }
        // New stories need their states, and a poll of web feeds has left its entries in the library.
        if change.hasNewOrder || change.feed == attention.feed || change.feed.kind.libraryList != nil {
            mirror.requestCatchUp()
        }
    }

    private mutating func takeIn(_ view: LibraryView, _ round: inout Round) {
        mirror.adopt(view, &round)
        loader.addMissing(view.stories)
        takePages(view.pages)
        let isRefreshOver = !view.isFetchingFeeds && !mirror.isCatchUpWanted
        for (feed, stories) in view.arrivals {
            loader.addMissing(stories.map { StoredStory(story: $0, validator: nil) })
            let endsBurst = isRefreshOver && poller.hasFinishedRefresh(of: feed)
            let isFirstLook = announcer.expectEntries(
                stories.map(\.id), in: feed, endsBurst: endsBurst, now: round.now.instant)
            if !configuration.alerts.isEmpty, isFirstLook || !stories.isEmpty {
                round.record(.mark(.announced(feed: feed.name, upTo: view.reportedEntry)))
            }
        }
        announcer.ringForSilentAlerts(news, &round)
    }

    private mutating func takePages(_ pages: [Feed: ListPage]) {
        for (feed, page) in pages where page != lists.pages[feed] {
            loader.take(page, isInFront: feed == attention.feed)
        }
        lists.pages = pages
    }

    private mutating func receive(_ result: Fetched<Story>, for id: StoryID, _ round: inout Round) {
        if case .found(let story, _) = result {
            announcer.noteIfNewlyMatching(story, news, now: round.now.instant)
            // The story's link may have been read elsewhere.
            if story.url != loader.cache[id]?.url {
                mirror.requestCatchUp()
            }
        }
        loader.receive(result, for: id, now: round.now.instant)
        if case .found = result {
            loader.cache.stored(id).map { round.record(.story($0)) }
            for feed in poller.selection.polled where news.isSilenced(id, in: feed) {
                mirror.markSeen([id], in: feed, &round)
            }
        }
        if result.failure != nil {
            announcer.noteLate(id)
        }
        announcer.alertIfCommentsGrew(on: id, news, mirror: &mirror, &round)
    }

    private mutating func handle(_ command: FeedCommand, _ round: inout Round) {
        switch command {
        case .attend(let attention):
            attend(to: attention, &round)
        case .configure(let configuration):
            configure(catalog.resolvingRules(in: configuration), &round)
        case .refresh:
            poller.refreshFront()
            loader.refresh()
            mirror.requestCatchUp()
        // A failed write touches the file too, and must not start its own retry.
        case .libraryChanged where mirror.failure == nil:
            mirror.requestCatchUp()
        case .libraryChanged:
            break
        case .markSeen(let feed, let ids):
            mirror.apply(.seen(feed: feed.name, ids), &round)
        case .markAll(let kind, let feed, let ids):
            editor.markAll(kind, ids, in: feed, news, &mirror, &round)
        case .markFeedRead(let feed, let title, let count):
            guard let query = configuration.query(for: feed) else { return }
            editor.markRead(query, title: title, unreadCount: count, &mirror, &round)
        case .noteKey:
            mirror.apply(.pressedKey(at: round.now.wallTime), &round)
        case .noteClosedTab(let feed):
            editor.noteClosedTab(feed)
        case .undo:
            editor.undo(&mirror, &round)
        case .mark(let request, let story):
            editor.handle(request, for: loader.hold(story), &mirror, &round)
        }
    }

    private mutating func attend(to newAttention: Attention, _ round: inout Round) {
        let previous = attention
        attention = newAttention
        attention.filter = attention.filter.map { catalog.resolvingFeeds(in: $0, options: configuration.options) }
        if attention.feed != previous.feed {
            selectFeeds(&round)
            lists.pages[attention.feed].map { loader.take($0, isInFront: true) }
        }
        if attention.feed != previous.feed || attention.openStories != previous.openStories {
            mirror.requestCatchUp()
        }
        poller.noteLastVisibleRow(attention.visibleRows.last)
    }

    private mutating func configure(_ newConfiguration: FeedConfiguration, _ round: inout Round) {
        let affected = catalog.services(affectedByChangeFrom: configuration.options, to: newConfiguration.options)
        configuration = newConfiguration
        selectFeeds(&round)
        lists.forgetQueries()
        poller.restartFeeds(of: affected, &round)
        loader.replaceMutes(configuration.mutes)
    }

    private mutating func selectFeeds(_ round: inout Round) {
        let selection = FeedSelection(
            front: attention.feed, tabs: configuration.tabs + configuration.watched, catalog: catalog)
        poller.select(selection, configuration: configuration, &round)
        announcer.forgetArrivals(outside: selection.polled)
    }

    private mutating func planLibraryWork(_ round: inout Round) {
        for list in poller.lists where list.isConfirmed && list.feed.has(.isRecapSource) {
            mirror.noteFrontPage(list.frontPage, &round)
        }
        if round.deadlines.isDue(pruneAt) {
            pruneAt = round.now.instant + .hour
            round.record(
                .prune(
                    keptFeeds: poller.selection.polled.map(\.name),
                    subscriptions: catalog.subscriptions(in: configuration)))
        }
        mirror.startCatchUpIfDue(front: attention.feed, listsNeedLoading: lists.needsLoading, &round)
    }

    private mutating func dropUnusedStories() {
        guard loader.isWorthTidying else { return }
        let marked = mirror.marks.alerts.map(\.story) + mirror.marks.follows.keys + announcer.awaitedStories
        loader.keepOnly(Set(viewRequest.listed + lists.pages.values.flatMap(\.ids) + marked))
    }
}
