/// All feed state as one value: an event and the time go in, effects and a snapshot come out.
///
/// Its extensions hold one concern each: commands, lists, stories, announcing, planning and the snapshot.
struct Newsroom: Sendable {
    struct Desk: Sendable {
        var list: FeedList
        var schedule: PollSchedule
        var wantsNextPage: Bool = false
        /// What the poll after a tab switch brings up has not just arrived.
        var isJustShown: Bool = false

        init(feed: Feed, stored: StoredList? = nil) {
            list = FeedList(feed: feed, stored: stored)
            schedule = PollSchedule(pace: feed.pace)
        }
    }

    var settings: NewsroomSettings
    var desks: [Feed: Desk] = [:]
    var shelf: StoryShelf
    var marks: Marks
    var visible: [StoryID] = []
    var pending: [PendingArrival] = []
    /// Stories that have come to match a rule, each with its refresh, until their place in a list is confirmed.
    var newMatches: [StoryID: Int?] = [:]
    /// Stories whose alert is being claimed from the store.
    var claims: Set<StoryID> = []
    var bell: Bell = Bell()
    var stream: StreamWatch = StreamWatch()
    var hints: HintSchedule
    var storeWarning: String?
    /// Marks made while the store's are on their way, which would otherwise be undone by them.
    var marksSinceCatchUp: [MarkChange]?
    var wantsCatchUp: Bool = true
    var pruneAt: Timestamp
    var shelfLimit: Int = 0
    /// The order of the local feeds, kept because sorting for every snapshot would cost more than all else.
    var localIDs: [Feed: [StoryID]] = [:]

    private(set) var now: Timestamp
    private(set) var nextDue: Timestamp?
    private var effects: [NewsroomEffect] = []
    private var changes: [StoreChange] = []

    init(settings: NewsroomSettings, memory: Memory, now: Timestamp) {
        self.settings = settings
        self.now = now
        shelf = StoryShelf(mutes: settings.mutes)
        marks = memory.marks
        hints = HintSchedule(now: now)
        pruneAt = now + 5
        for stored in memory.stories { shelf.put(stored.story, validator: stored.validator) }
        for feed in polledFeeds { desks[feed] = Desk(feed: feed, stored: memory.lists[feed]) }
        for (feed, desk) in desks {
            let unloaded = desk.list.ids.filter { marks.unseen[feed]?.contains($0) == true && shelf.stories[$0] == nil }
            pending += PendingArrival.batch(unloaded, in: feed, refresh: nil, isQuiet: true)
        }
        sortLocalFeeds()
    }

    var current: Feed { settings.feed }

    /// The feed in front, then the tabs, then `top` for the recap's sake.
    var polledFeeds: [Feed] {
        var seen: Set<Feed> = []
        let feeds = [current] + settings.tabs + (settings.tabs.contains(.recap) ? [.top] : [])
        return feeds.filter { $0.pace != .local && seen.insert($0).inserted }
    }

    /// A search result or a publisher's page: fetched once, never stored, and without arrivals.
    func isPassing(_ feed: Feed) -> Bool { feed != .top && !settings.tabs.contains(feed) }

    func ids(of feed: Feed) -> [StoryID] { desks[feed]?.list.ids ?? localIDs[feed] ?? [] }

    mutating func handle(_ event: NewsroomEvent, now: Timestamp) -> [NewsroomEffect] {
        if now < self.now - 1 { restartSchedules(now: now) }
        self.now = now
        switch event {
        case .command(let command): obey(command)
        case .polled(let request, let poll): receive(poll, for: request)
        case .fetched(let id, let result): receive(result, for: id)
        case .heardOfChanges(let result): receiveHints(result)
        case .streamed(let signal): receive(signal)
        case .caughtUp(let news): adopt(news)
        case .claimed(let alert, let refresh, let won): raise(alert, refresh: refresh, won: won)
        case .timePassed: break
        }
        announceLoadedArrivals()
        alertConfirmedMatches()
        nextDue = plan()
        defer { (effects, changes) = ([], []) }
        return (changes.isEmpty ? [] : [.record(changes)]) + effects
    }

    mutating func request(_ effect: NewsroomEffect) {
        effects.append(effect)
    }

    mutating func record(_ change: StoreChange) {
        changes.append(change)
    }

    mutating func mark(_ change: MarkChange) {
        marks.apply(change)
        marksSinceCatchUp?.append(change)
        record(.mark(change))
        wantsCatchUp = true
    }

    mutating func sortLocalFeeds() {
        localIDs = [.saved: marks.savedIDs, .recap: marks.recapIDs]
    }

    private mutating func adopt(_ news: StoreNews) {
        let ownChanges = marksSinceCatchUp ?? []
        (marksSinceCatchUp, storeWarning) = (nil, news.warning)
        guard let memory = news.memory else { return }
        marks = memory.marks
        for change in ownChanges { marks.apply(change) }
        for stored in memory.stories where shelf.stories[stored.story.id] == nil {
            shelf.put(stored.story, validator: stored.validator)
        }
        sortLocalFeeds()
        ringForSilentPanes()
    }

    /// The clock was set back, so every deadline lies too far ahead.
    private mutating func restartSchedules(now: Timestamp) {
        for feed in polledFeeds {
            request(.cancelPoll(feed))
            desks[feed]?.schedule = PollSchedule(pace: feed.pace)
        }
        request(.closeStream)
        (stream, hints) = (StreamWatch(), HintSchedule(now: now))
        shelf.retryFailures()
        shelf.noteChanged(shelf.stories.keys)
    }
}
