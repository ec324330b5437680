import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Answers the polls of `web` and of single feeds. A poll fetches the feeds that are due, and lists what is stored.
///
/// A refresh of many feeds is answered in parts, so that its rows show as they come.
actor WebFeedSource: FeedSource, StorySource {
    private struct Refresh {
        let feeds: Set<String>
        var finishedCount: Int = 0
        var advancedAt: Instant
    }

    /// How long a poll waits before it answers with what has come so far.
    private static let partLength: Seconds = 0.2
    /// Once others have come and none has for this long, the slow feeds are left to finish by themselves.
    private static let patience: Seconds = 4
    /// Feeds that fall due close together are fetched together, so that many of them do not keep the machine awake.
    private static let shortestRest: Seconds = .minute
    /// How soon to look again while a feed is being fetched outside this refresh.
    private static let lookAgainAfter: Seconds = 2

    private let context: ServiceContext
    private let queue: FetchQueue
    private var refreshes: [Feed: Refresh] = [:]
    private var subscriptionLines: [String] = []
    private var subscriptions: [Subscription] = []

    init(context: ServiceContext) {
        self.context = context
        queue = FetchQueue(fetcher: FeedFetcher(context: context))
    }

    func poll(_ request: PollRequest) async -> Poll {
        let feeds = subscriptions(for: request)
        guard !feeds.isEmpty else { return pollWithoutFeeds(request.feed) }
        if !request.continuesRefresh || refreshes[request.feed] == nil {
            await startRefresh(of: feeds, for: request)
        }

        var poll = Poll()
        poll.progress = await advanceRefresh(of: request.feed)
        // A command prints once, at the end.
        if poll.progress == nil || request.limit == nil {
            poll.listing = await MergedListing(request: request, feeds: feeds, archive: context.archive).listing
        }
        if poll.progress == nil {
            await addHealth(of: feeds, to: &poll, request: request)
        }
        return poll
    }

    func story(_ id: StoryID, validator: String?) async -> Fetched<Story> {
        await context.archive.entry(id.key).map { .found($0.story, validator: nil) } ?? .forgotten
    }

    func origin(of id: StoryID) async -> String? {
        await context.archive.entry(id.key)?.feed
    }

    private func pollWithoutFeeds(_ feed: Feed) -> Poll {
        guard feed.kind === FeedKind.web else {
            return Poll(failure: .refused(advice: "\(feed.name) is not an address"))
        }
        var listing = Listing(ids: [])
        listing.explanation =
            feed.argument.map(explanation)
            ?? "There are no subscriptions yet. In the reader, \(keyOf: .subscriptions) adds one; so does newsbell subscribe URL."
        return Poll(listing: listing)
    }

    private func explanation(ofEmptyGroup group: String) -> Message {
        let groups = subscriptions.flatMap(\.groups).map { $0.lowercased() }.withoutRepeats
        let advice =
            groups.nearest(to: group).map { "Did you mean web:\($0)?" }
            ?? "newsbell subscribe URL GROUP puts a feed into one."
        return "No subscription is in the group “\(group)”. \(advice)"
    }

    private func subscriptions(for request: PollRequest) -> [Subscription] {
        if request.options[all: .subscribe] != subscriptionLines {
            subscriptionLines = request.options[all: .subscribe]
            subscriptions = Subscription.all(in: request.options)
        }
        guard request.feed.kind !== FeedKind.web else {
            guard let group = request.feed.argument else { return subscriptions }
            return subscriptions.filter { $0.groups.contains { $0.lowercased() == group } }
        }
        let single =
            subscriptions.first { $0.name == request.feed.name }
            ?? Subscription(url: request.feed.unmaskedName)
        return single.map { [$0] } ?? []
    }

    private func startRefresh(of feeds: [Subscription], for request: PollRequest) async {
        let now = context.clock.now
        let names = feeds.map(\.name)
        let asksAll = request.urgency == .oneOff || request.urgency == .demanded
        let records = Locked<[String: FeedRecord]>([:])
        let claimed = await context.archive.claim(at: now.wallTime) { stored in
            _ = records.exchange(stored)
            let plan = PollPlan(records: stored, interval: request.options.webInterval, now: now.wallTime)
            guard asksAll else { return names.filter(plan.isDue) }
            // A feed that is gone is asked for again only by itself.
            return names.filter { plan.pauseEnd(of: $0) == nil && (names.count == 1 || plan.dueTime(of: $0) != nil) }
        }

        let claimedNames = Set(claimed)
        await queue.add(feeds.filter { claimedNames.contains($0.name) }, records: records.current)
        refreshes[request.feed] = Refresh(feeds: claimedNames, advancedAt: now.instant)
    }

    /// Waits a moment for the refresh. Nil once it is over.
    private func advanceRefresh(of feed: Feed) async -> RefreshProgress? {
        guard var refresh = refreshes.removeValue(forKey: feed) else { return nil }
        await queue.wait(for: refresh.feeds, until: context.clock.now.instant + Self.partLength)

        let now = context.clock.now.instant
        let finishedCount = refresh.feeds.subtracting(await queue.unfinished).count
        if finishedCount > refresh.finishedCount {
            refresh.finishedCount = finishedCount
            refresh.advancedAt = now
        }
        let isStalled = finishedCount > 0 && now - refresh.advancedAt > Self.patience
        guard finishedCount < refresh.feeds.count, !isStalled else { return nil }
        refreshes[feed] = refresh
        return RefreshProgress(done: finishedCount, total: refresh.feeds.count)
    }

    private func addHealth(of feeds: [Subscription], to poll: inout Poll, request: PollRequest) async {
        let records = await context.archive.states()
        let unfinished = await queue.unfinished
        let storeFailures = await queue.storeFailures
        let now = context.clock.now
        let interval = request.options.webInterval
        let plan = PollPlan(records: records, interval: interval, now: now.wallTime)

        for feed in feeds {
            let record = records[feed.name]
            let lateness = unfinished.contains(feed.name) ? "it has not answered yet" : nil
            let pause = plan.pauseEnd(of: feed.name).map { _ in "its host has asked for a pause" }
            guard
                let cause = storeFailures[feed.name].map({ "it cannot be stored: \($0)" }) ?? lateness ?? record?.error
                    ?? pause
            else { continue }
            poll.problems.append(FeedProblem(address: feed.name, title: feed.title ?? record?.title, cause: cause))
        }
        if poll.problems.count == feeds.count {
            poll.failure = .refused(advice: poll.problems.summary)
            // While the network is down, a feed that is gone or paused is not asked for, and so says something else.
            let known = feeds.compactMap { records[$0.name] }
            if known.contains(where: \.wasUnreachable) {
                poll.copyTime = known.compactMap(\.confirmedAt).max()
            }
        }

        let isAnyUnderWay = feeds.contains { plan.isBeingFetched($0.name) }
        let firstDue = feeds.compactMap { plan.dueTime(of: $0.name) }.min().map(now.instant) ?? .distantFuture
        let rest = min(Self.shortestRest, interval / 4)
        poll.nextPoll = isAnyUnderWay ? now.instant + Self.lookAgainAfter : max(firstDue, now.instant + rest)
    }
}
