import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Owns the feeds' id lists: schedules their polls and works out what each response changes.
struct FeedPoller: Sendable {
    private struct Answer: Sendable {
        let feed: Feed
        let page: Int
        let poll: Poll
    }

    /// The polling period of a feed whose stream is healthy.
    static let safetyNetPeriod: Seconds = .minute
    /// The next page is fetched when the view comes this close to the end.
    private static let rowsBeforeNextPage: Int = 15

    /// Passed to the feeds that depend on when the user was last active.
    var sitting: Sitting = Sitting()
    private(set) var selection: FeedSelection
    private var configuration: FeedConfiguration
    private var states: [Feed: FeedState] = [:]
    private var streams: [Feed: StreamWatch] = [:]
    private var streamedFeeds: [Feed] = []
    /// Responses that have not been compared with their lists yet.
    private var answers: [Answer] = []

    init(selection: FeedSelection, configuration: FeedConfiguration, storedLists: [String: StoredList]) {
        self.selection = selection
        self.configuration = configuration
        for feed in selection.polled {
            states[feed] = FeedState(feed: feed, stored: storedLists[feed.name])
        }
        streamedFeeds = selection.streamed(under: configuration)
    }

    var lists: [FeedList] { selection.polled.compactMap(list) }

    func list(of feed: Feed) -> FeedList? { states[feed]?.list }
    func allowance(of feed: Feed) -> Allowance? { states[feed]?.schedule.allowance }

    func progress(of feed: Feed) -> RefreshProgress? { states[feed]?.schedule.progress }

    func problems(of feed: Feed) -> [FeedProblem] { states[feed]?.problems ?? [] }

    func hasFinishedRefresh(of feed: Feed) -> Bool {
        states[feed].map { $0.schedule.polls.hasAnswered && $0.schedule.progress == nil } ?? true
    }

    /// True once the first poll of the feed in front has finished, successfully or not.
    var hasFrontAnswered: Bool { states[selection.front]?.schedule.polls.hasAnswered ?? true }

    func health(of feed: Feed, now: Instant) -> FeedHealth {
        guard let state = states[feed] else { return .current }
        let health = state.schedule.health(cadence: cadence(of: feed), now: now)
        // This tab's last poll may be two minutes old. If another tab is failing, the service may be down by now.
        let isInDoubt = state.isJustShown && feed.kind.pace == .live && !failingFeeds(of: feed.kind.service).isEmpty
        return health == .current && isInDoubt ? .loading : health
    }

    mutating func select(_ newSelection: FeedSelection, configuration: FeedConfiguration, _ round: inout Round) {
        let hasSwitchedFeed = newSelection.front != selection.front
        selection = newSelection
        self.configuration = configuration
        streamedFeeds = selection.streamed(under: configuration)
        for feed in states.keys where !selection.polled.contains(feed) {
            states[feed] = nil
            round.request(.cancelPoll(feed))
        }
        for feed in selection.polled where states[feed] == nil {
            states[feed] = FeedState(feed: feed, stored: nil)
        }
        if hasSwitchedFeed {
            states[selection.front]?.schedule.hurry()
            states[selection.front]?.isJustShown = true
        }
    }

    /// Restarts the feeds of services whose settings have changed, since polls in flight used the old settings.
    mutating func restartFeeds(of services: [ServiceID], _ round: inout Round) {
        for feed in selection.polled where services.contains(feed.kind.service) {
            round.request(.cancelPoll(feed))
            states[feed]?.schedule = FeedSchedule(pace: feed.kind.pace)
        }
    }

    mutating func refreshFront() {
        states[selection.front]?.schedule.demand()
    }

    mutating func noteLastVisibleRow(_ row: StoryID?) {
        let lastRows = list(of: selection.front)?.ids.suffix(Self.rowsBeforeNextPage) ?? []
        states[selection.front]?.wantsNextPage = row.map(lastRows.contains) ?? false
        let frontPage = list(of: selection.front)?.frontPage ?? []
        states[selection.front]?.isScrolled = row.map(frontPage.contains) == false
    }

    mutating func receive(_ poll: Poll, for request: PollRequest) {
        answers.append(Answer(feed: request.feed, page: request.page, poll: poll))
    }

    mutating func receive(_ signal: StreamSignal<[StoryID]>, from feed: Feed, now: Instant) {
        streams[feed]?.noteSignal(now: now)
        if signal == .changed {
            states[feed]?.schedule.hurry()
        }
        guard case .replaced(let ids) = signal else { return }
        switch states[feed]?.judge(streamed: ids) {
        case .believed: answers.append(Answer(feed: feed, page: 0, poll: Poll(listing: Listing(ids: ids))))
        case .doubtful: states[feed]?.schedule.hurry()
        case .known, nil: break
        }
    }

    mutating func noteStreamEnded(of feed: Feed, now: Instant) {
        streams[feed]?.noteClosed(now: now)
    }

    mutating func compareAnsweredPolls(_ round: inout Round) -> [ListChange] {
        var changes: [ListChange] = []
        for answer in answers {
            let feed = answer.feed
            let isTracked = selection.isTracked(feed)
            guard
                let change = states[feed]?.compare(answer.poll, page: answer.page, isTracked: isTracked, &round)
            else { continue }
            changes.append(change)
            if change.hasRecovered {
                // The service has recovered, so its other feeds can skip their backoff.
                for other in failingFeeds(of: feed.kind.service) where other.kind.pace == .live {
                    states[other]?.schedule.hurry()
                }
            }
        }
        answers = []
        return changes
    }

    mutating func startDuePolls(_ round: inout Round) {
        planStreams(&round)
        for feed in selection.polled {
            startPollIfDue(of: feed, &round)
        }
        // The status changes if the poll in front takes too long.
        round.deadlines.wake(at: states[selection.front]?.schedule.polls.slowAt)
    }

    private mutating func planStreams(_ round: inout Round) {
        for feed in streams.keys where !streamedFeeds.contains(feed) {
            streams[feed] = nil
            round.request(.closeStream(feed))
        }
        for feed in streamedFeeds {
            switch streams[feed, default: StreamWatch(now: round.now.instant)].dueStep(&round.deadlines) {
            case .open:
                round.request(.openStream(feed))
            case .abandon:
                round.request(.closeStream(feed))
                round.request(.dropConnections(feed))
            case nil:
                break
            }
        }
    }

    private func isStreamed(_ feed: Feed) -> Bool {
        streams[feed]?.isHealthy == true
    }

    private mutating func startPollIfDue(of feed: Feed, _ round: inout Round) {
        guard let state = states[feed] else { return }
        let cadence = cadence(of: feed)
        let isDue = round.deadlines.isDue(state.schedule.due(cadence: cadence))
        let page = state.pageToFetch(isDue: isDue, cadence: cadence)
        guard isDue || page != nil else { return }

        var request = PollRequest(feed: feed, urgency: state.urgency(cadence: cadence), configuration: configuration)
        request.validator = state.list.stored.validator
        request.idsToUpdate = state.idsToUpdate(isInFront: feed == selection.front, isStreamed: isStreamed(feed))
        request.page = page ?? 0
        request.sitting = sitting
        request.continuesRefresh = state.schedule.progress != nil && !state.schedule.isDemanded
        states[feed]?.schedule.start(now: round.now.instant)
        round.request(.poll(request))
    }

    private func cadence(of feed: Feed) -> FeedSchedule.Cadence {
        guard selection.isTracked(feed) else { return .once }
        guard feed == selection.front else { return .background }
        switch feed.kind.pace {
        case .live where isStreamed(feed):
            // The stream reports changes, so polling is only a safety net.
            return .inFront(period: max(Self.safetyNetPeriod, configuration.interval))
        case .live: return .inFront(period: configuration.interval)
        case .fixed(let period): return .inFront(period: period)
        case .metered, .ownSchedule, .local: return .inFront(period: FeedSchedule.backgroundPeriod)
        }
    }

    private func failingFeeds(of service: ServiceID) -> [Feed] {
        selection.polled.filter { $0.kind.service == service && states[$0]?.schedule.polls.failure != nil }
    }
}
