extension Newsroom {
    static let rowsAhead: Int = 15
    private static let concurrentFetches: Int = 16
    private static let streamingPeriod: Timestamp = .minute
    private static let onScreenAge: Timestamp = 5 * .minute
    private static let followedAge: Timestamp = 2 * .minute

    /// Starts whatever is due, and returns when to look again.
    mutating func plan() -> Timestamp? {
        var agenda = Agenda(now: now)
        planStream(&agenda)
        for feed in polledFeeds { planPoll(of: feed, &agenda) }
        planFetches(&agenda)
        planHints(&agenda)
        planStore(&agenda)
        tidyShelf()
        return agenda.next
    }

    /// The time between a feed's polls while all is well.
    func period(of feed: Feed) -> Timestamp? {
        if isPassing(feed) { return nil }
        guard feed == current else { return feed.pace == .metered ? .hour : PollSchedule.backgroundPeriod }
        return stream.isHealthy
            ? max(Self.streamingPeriod, settings.interval) : feed.pace == .live ? settings.interval : .minute
    }

    private mutating func planPoll(of feed: Feed, _ agenda: inout Agenda) {
        guard let desk = desks[feed] else { return }
        var poll = PollRequest(feed: feed, preferences: settings.preferences, urgency: urgency(of: feed))
        poll.validator = desk.list.stored.validator
        let isDue = agenda.isDue(desk.schedule.due(period: period(of: feed)))
        let mayTurnPage =
            isDue
            ? isPassing(feed) && !desk.schedule.isDemanded : !desk.schedule.isInFlight && desk.schedule.failure == nil
        if desk.wantsNextPage, mayTurnPage, let page = desk.list.nextPage { poll.page = page }
        if isDue || poll.page > 0 {
            desks[feed]?.schedule.start(now: now)
            request(.poll(poll))
        }
        if feed == current { agenda.wake(at: desks[feed]?.schedule.slowAt) }
    }

    private func urgency(of feed: Feed) -> PollRequest.Urgency {
        if desks[feed]?.schedule.isDemanded == true { return .demanded }
        return isPassing(feed) ? .searched : feed == current ? .onScreen : .background
    }

    private mutating func planStream(_ agenda: inout Agenda) {
        let wanted = settings.usesStream && current.pace == .live ? current : nil
        if stream.feed != wanted {
            if stream.isOpen { request(.closeStream) }
            // Tabs that are only passed through get no connection.
            stream = StreamWatch(feed: wanted, connectAt: now + 0.5)
        }
        guard let wanted, agenda.isDue(stream.due) else { return }
        request(stream.isOpen ? .closeStream : .openStream(wanted))
        if stream.isOpen { stream.close(now: now) } else { stream.open(now: now) }
        agenda.wake(at: stream.due)
    }

    private mutating func planFetches(_ agenda: inout Agenda) {
        for (id, maximumAge) in wantedStories {
            // When every slot is taken, the next reply brings the planner back.
            guard shelf.inFlight.count < Self.concurrentFetches else { return }
            guard let item = id.item, agenda.isDue(shelf.due(id, maximumAge: maximumAge)) else { continue }
            shelf.begin(id, now: now)
            request(.fetch(item, validator: shelf.validator(of: id)))
        }
    }

    /// Most urgent first, each with how old it may get.
    private var wantedStories: [(StoryID, Timestamp?)] {
        let (onScreen, nearby) = rowsInView
        var wanted: [(StoryID, Timestamp?)] = pending.lazy.filter { $0.feed == current }.prefix(Feed.frontPageLength)
            .map { ($0.id, nil) }
        wanted += onScreen.map { ($0, Self.onScreenAge) } + nearby.map { ($0, nil) } + pending.map { ($0.id, nil) }
        wanted += marks.follows.filter { $0.value.until > now }.map { ($0.key, Self.followedAge) }
        // The first screen has the connections to itself.
        guard desks[current].map({ $0.schedule.confirmedAt != nil || $0.schedule.failure != nil }) ?? true else {
            return wanted
        }
        if settings.alerts.contains(where: \.hasThreshold) {
            wanted += polledFeeds.filter { !isPassing($0) }.flatMap { desks[$0]?.list.frontPage ?? [] }.map {
                ($0, Self.onScreenAge)
            }
        }
        if settings.tabs.contains(.recap) { wanted += desks[.top]?.list.frontPage.map { ($0, nil) } ?? [] }
        return wanted
    }

    private var rowsInView: (onScreen: ArraySlice<StoryID>, nearby: [StoryID]) {
        guard settings.loadsRows else { return ([], []) }
        let ids = ids(of: current)
        let places = visible.compactMap(ids.firstIndex)
        guard let first = places.min(), let last = places.max() else {
            return ([], Array(ids.prefix(Feed.frontPageLength)))
        }
        // A row that has just moved far away must not drag in everything between.
        let isContiguous = last - first < visible.count * 2 + Self.rowsAhead
        let below = ids[last...].dropFirst().prefix(Self.rowsAhead)
        return (
            isContiguous ? ids[first...last] : visible[...], below + ids[..<first].suffix(Self.rowsAhead).reversed()
        )
    }

    private mutating func planHints(_ agenda: inout Agenda) {
        let isUseful = settings.loadsRows && current.pace != .metered || settings.alerts.contains(where: \.hasThreshold)
        guard isUseful, agenda.isDue(hints.due) else { return }
        (hints.due, hints.askedAt) = (nil, now)
        request(.askForChanges(validator: hints.validator))
    }

    private mutating func planStore(_ agenda: inout Agenda) {
        if agenda.isDue(pruneAt) {
            pruneAt = now + .hour
            record(.prune(now: now))
        }
        guard wantsCatchUp, marksSinceCatchUp == nil else { return }
        (wantsCatchUp, marksSinceCatchUp) = (false, [])
        request(.catchUp)
    }
}
