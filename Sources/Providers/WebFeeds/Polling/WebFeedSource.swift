import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Answers the polls of `web` and of single feeds. A poll fetches the feeds that are due into the library, where the
/// reader finds their entries.
///
/// A refresh of many feeds is answered in parts, so that its progress shows.
actor WebFeedSource: FeedSource {
    private struct Refresh {
        let feeds: Set<String>
        var finishedCount: Int = 0
        var advancedAt: Instant
    }

    /// How long a poll waits before it reports its progress.
    private static let partLength: Seconds = 0.2
    /// When some feeds have answered and then none has for this long, the slow ones are left to finish by themselves.
    private static let stallTimeout: Seconds = 4
    /// Feeds that fall due close together are fetched together, so that many of them do not keep the machine awake.
    private static let shortestRest: Seconds = .minute
    /// How soon to poll again while a feed is being fetched outside this refresh, or the library cannot be written.
    private static let retryDelay: Seconds = 2

    private let context: ServiceContext
    private let queue: FetchQueue
    private var refreshes: [Feed: Refresh] = [:]

    init(context: ServiceContext) {
        self.context = context
        queue = FetchQueue(fetcher: FeedFetcher(context: context))
    }

    func poll(_ request: PollRequest) async -> Poll {
        let shown = Subscription.all(shownBy: request.feed, in: request.options)
        guard !shown.isEmpty else { return Self.pollWithoutFeeds(request) }
        let feeds = shown.filter { !$0.isOnServer }
        var poll = Poll(listing: Listing(ids: []))
        guard !feeds.isEmpty else { return poll }
        if !request.continuesRefresh || refreshes[request.feed] == nil,
            let failure = await startRefresh(of: feeds, for: request)
        {
            // Entries that cannot be stored would only be fetched again and again.
            poll.failure = .refused(advice: "The feeds cannot be stored: \(failure.sentence)")
            poll.nextPoll = context.clock.now.instant + Self.retryDelay
            return poll
        }
        poll.progress = await advanceRefresh(of: request.feed)
        if poll.progress == nil {
            await addHealth(of: feeds, to: &poll, interval: request.options.webInterval)
            // The server's feeds still show when all local ones fail.
            poll.failure = feeds.count == shown.count ? poll.failure : nil
        }
        return poll
    }

    private static func pollWithoutFeeds(_ request: PollRequest) -> Poll {
        guard request.feed.kind === FeedKind.web else {
            return Poll(failure: .refused(advice: "\(request.feed.name) is not an address"))
        }
        if let group = request.feed.argument {
            let groups = Subscription.all(in: request.options).flatMap(\.groups).map { $0.lowercased() }.withoutRepeats
                .sorted()
            let advice =
                groups.isEmpty
                ? "newsbell subscribe URL GROUP makes one" : "the groups are " + groups.joined(separator: ", ")
            return Poll(failure: .refused(advice: "There is no group “\(group)”; \(advice)"))
        }

        var listing = Listing(ids: [])
        listing.explanation =
            "There are no subscriptions yet. Press \(keyOf: .subscriptions) in the reader, or run newsbell subscribe URL."
        return Poll(listing: listing)
    }

    /// Returns why the feeds could not be claimed, or nil.
    private func startRefresh(of feeds: [Subscription], for request: PollRequest) async -> Failure? {
        let now = context.clock.now
        let names = feeds.map(\.name)
        let asksAll = request.urgency == .oneOff || request.urgency == .demanded
        await context.library.renameFeeds(feeds.formerNames)
        let claim = await context.library.claimFeeds(at: now.wallTime) { records in
            let plan = PollPlan(records: records, interval: request.options.webInterval, now: now)
            guard asksAll else { return names.filter(plan.isDue) }
            // A feed that is gone is fetched again only when it is opened by itself.
            return names.filter { plan.pauseEnd(of: $0) == nil && (names.count == 1 || plan.dueTime(of: $0) != nil) }
        }
        do {
            let records = try claim.get()
            await queue.add(feeds, records: records)
            refreshes[request.feed] = Refresh(feeds: Set(records.keys), advancedAt: now.instant)
            return nil
        } catch {
            return error
        }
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
        let isStalled = finishedCount > 0 && now - refresh.advancedAt > Self.stallTimeout
        guard finishedCount < refresh.feeds.count, !isStalled else { return nil }
        refreshes[feed] = refresh
        return RefreshProgress(done: finishedCount, total: refresh.feeds.count)
    }

    private func addHealth(of feeds: [Subscription], to poll: inout Poll, interval: Seconds) async {
        let records = await context.library.feedRecords()
        let unfinished = await queue.unfinished
        let storeFailures = await queue.storeFailures
        let now = context.clock.now
        let plan = PollPlan(records: records, interval: interval, now: now)
        for feed in feeds {
            let record = records[feed.name]
            let causes = [
                storeFailures[feed.name].map { "it cannot be stored: \($0)" },
                unfinished.contains(feed.name) ? "it has not answered yet" : nil,
                record?.error,
                plan.pauseEnd(of: feed.name).map { _ in "its host has asked for a pause" },
            ]
            guard let cause = causes.compactMap({ $0 }).first else { continue }
            poll.problems.append(FeedProblem(address: feed.name, title: feed.title ?? record?.title, cause: cause))
        }
        if poll.problems.count == feeds.count {
            poll.failure = .refused(advice: poll.problems.summary)
            // While the network is down, a feed that is gone or paused is not fetched, and so names another cause.
            let known = feeds.compactMap { records[$0.name] }
            if known.contains(where: \.wasUnreachable) {
                poll.copyTime = known.compactMap(\.confirmedAt).max()
            }
        }
        let isAnyUnderWay = feeds.contains { plan.isBeingFetched($0.name) }
        let firstDue = feeds.compactMap { plan.dueTime(of: $0.name) }.min() ?? .distantFuture
        let rest = min(Self.shortestRest, interval / 4)
        // A feed that a pause has held back is already late, and does not wait for others.
        let restEnd = (feeds.compactMap { plan.pauseEnd(of: $0.name) } + [now.instant + rest]).min() ?? firstDue
        poll.nextPoll = isAnyUnderWay ? now.instant + Self.retryDelay : max(firstDue, restEnd)
    }
}
