import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Every decision about the feeds, as a value that does no I/O. An event and the time go in; effects and a
/// snapshot come out. Its parts own the state, and it passes the news between them.
struct FeedEngine: Sendable {
    private var configuration: FeedConfiguration
    private var attention: Attention
    private var poller: FeedPoller
    private var loader: StoryLoader
    private var announcer: ArrivalAnnouncer = ArrivalAnnouncer()
    private var marksSync: MarksSync
    private var snapshots: SnapshotBuilder = SnapshotBuilder()
    private let catalog: FeedCatalog

    init(start: EngineStart, catalog: FeedCatalog, storyServices: Set<ServiceID>, now: Instant) {
        self.catalog = catalog
        configuration = start.configuration
        attention = start.attention
        let selection = FeedSelection(front: attention.feed, tabs: configuration.tabs, catalog: catalog)
        poller = FeedPoller(selection: selection, configuration: configuration, storedLists: start.stored.lists)
        loader = StoryLoader(services: storyServices, mutes: configuration.mutes, stored: start.stored.stories)
        marksSync = MarksSync(marks: start.stored.marks, warning: start.stored.warning, now: now)

        loader.hide(marksSync.marks.hidden)

        // What arrived just before the last run ended may have no story yet.
        for list in poller.lists {
            let unseen = marksSync.marks.unseen(in: list.feed)
            let unloaded = list.ids.filter { unseen.contains($0) && loader.cache[$0] == nil }
            announcer.expect(unloaded, in: list.feed, reason: .missedBeforeStart)
        }
    }

    /// The reader in one function: a timer polls the id list, the answer is compared with the last, only what
    /// changed is fetched, and a snapshot is published. Each call does whichever of these steps are due.
    mutating func step(after event: EngineEvent, at now: ClockReading) -> EngineStep {
        var round = Round(now: now)
        takeIn(event, &round)
        loader.hide(marksSync.marks.hidden)
        poller.sitting = marksSync.marks.sitting

        // Compare each id list that has come in with the last one, and start the polls whose time has come.
        for change in poller.compareAnsweredPolls(&round) {
            takeIn(change, &round)
        }
        poller.startDuePolls(&round)

        // Fetch only the stories that are new or have changed, and ring for those that are here.
        announcer.announceWhatIsReady(newsState, marks: &marksSync, &round)
        loader.startFetches(for: storyDemand(at: now), &round)

        // Store what changed, and publish a snapshot.
        marksSync.planStoreWork(selection: poller.selection, &round)
        forgetWhatIsUnused(now: now.instant)
        return EngineStep(effects: round.allEffects, snapshot: snapshot(at: now.instant), nextDue: round.deadlines.next)
    }

    mutating func snapshot(at now: Instant) -> Snapshot {
        snapshots.snapshot(of: newsState, marks: marksSync, announcer: announcer, now: now)
    }

    private var newsState: NewsState {
        NewsState(configuration: configuration, attention: attention, poller: poller, stories: loader.cache)
    }

    private func storyDemand(at now: ClockReading) -> StoryDemand {
        StoryDemand(newsState, marks: marksSync, arrivals: announcer.pending, now: now.wallTime)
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
            loader.receiveHints(result, from: service)
        case .caughtUp(let news):
            loader.addMissing(news.stored?.stories ?? [])
            marksSync.adopt(news, &round)
            if news.stored != nil {
                announcer.ringForSilentPanes(marksSync.marks, bell: configuration.bell, &round)
            }
        case .claimed(let claim, let result):
            announcer.finish(claim, result: result, newsState, marks: &marksSync, &round)
        case .timePassed:
            break
        }
    }

    private mutating func takeIn(_ change: ListChange, _ round: inout Round) {
        for story in change.stories where loader.accepts(listed: story) {
            if change.isTracked {
                announcer.noteIfNewlyMatching(story, newsState, now: round.now.instant)
            }
            let hasChanged = loader.receive(listed: story, now: round.now.instant)
            // A story that has just entered the list may be at hand from a search, which stores nothing.
            if change.isTracked, hasChanged || change.hasNewOrder {
                store(story.id, &round)
            }
        }
        marksSync.note(change, &round)
        announcer.note(change)
        if change.hasRecovered {
            loader.retryFailures()
        }
        if change.isConfirmed, change.feed.has(.isRecapSource), let list = poller.list(of: change.feed) {
            marksSync.noteFrontPage(list.frontPage, &round)
        }
        if change.isConfirmed, change.feed == attention.feed {
            marksSync.requestCatchUp()
        }
    }

    private mutating func receive(_ result: Fetched<Story>, for id: StoryID, _ round: inout Round) {
        if case .found(let story, _) = result {
            announcer.noteIfNewlyMatching(story, newsState, now: round.now.instant)
        }
        loader.receive(result, for: id, now: round.now.instant)
        if case .found = result {
            store(id, &round)
            for feed in poller.selection.polled where loader.cache.isHidden(id, in: feed) {
                marksSync.markSeen([id], in: feed, &round)
            }
        }
        if result.failure != nil {
            announcer.noteLate(id)
        }
        announcer.alertIfCommentsGrew(on: id, newsState, marks: &marksSync, &round)
    }

    private func store(_ id: StoryID, _ round: inout Round) {
        guard let stored = loader.cache.stored(id) else { return }
        round.record(.story(stored))
        if marksSync.marks.saved[id] != nil {
            round.record(.keptStory(stored.story))
        }
    }

    private mutating func handle(_ command: FeedCommand, _ round: inout Round) {
        switch command {
        case .attend(let attention):
            attend(to: attention, &round)
        case .configure(let configuration):
            configure(configuration, &round)
        case .refresh:
            poller.refreshFront()
            loader.refresh()
            marksSync.requestCatchUp()
        case .markSeen(let feed, let ids):
            marksSync.markSeen(ids, in: feed, &round)
        case .markAllSeen(let feed, let ids):
            marksSync.markAllSeen(ids, in: feed, &round)
        case .markAllRead(let feed, let ids):
            marksSync.markAllRead(ids, in: feed, stories: loader.cache, &round)
        case .noteKey:
            marksSync.apply(.pressedKey(at: round.now.wallTime), &round)
        case .undo:
            marksSync.undo(&round)
        case .mark(let request, let story):
            marksSync.handle(request, for: loader.hold(story), &round)
        }
    }

    private mutating func attend(to newAttention: Attention, _ round: inout Round) {
        let hasSwitchedFeed = newAttention.feed != attention.feed
        attention = newAttention
        if hasSwitchedFeed {
            selectFeeds(&round)
            marksSync.requestCatchUp()
        }
        poller.noteLastVisibleRow(attention.visibleRows.last)
    }

    private mutating func configure(_ newConfiguration: FeedConfiguration, _ round: inout Round) {
        let affected = catalog.services(affectedByChangeFrom: configuration.options, to: newConfiguration.options)
        configuration = newConfiguration
        selectFeeds(&round)
        poller.restartFeeds(of: affected, &round)
        loader.replaceMutes(configuration.mutes)
    }

    private mutating func selectFeeds(_ round: inout Round) {
        let selection = FeedSelection(front: attention.feed, tabs: configuration.tabs, catalog: catalog)
        poller.select(selection, configuration: configuration, &round)
        announcer.forgetArrivals(outside: selection.polled)
    }

    private mutating func forgetWhatIsUnused(now: Instant) {
        guard loader.isWorthTidying else { return }
        let listed = poller.lists.flatMap(\.ids)
        loader.keepOnly(marksSync.marks.neededStories.union(listed).union(attention.visibleRows))
        if marksSync.storeWarning == nil {
            loader.leavePagesToStore(now: now)
        }
    }
}

/// What the engine knows apart from the marks, for the parts that only read it.
struct NewsState {
    let configuration: FeedConfiguration
    let attention: Attention
    let poller: FeedPoller
    let stories: StoryCache
}
