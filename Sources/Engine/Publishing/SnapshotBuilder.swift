import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

extension NewsState {
    func snapshot(mirror: LibraryMirror, announcer: ArrivalAnnouncer, now: ClockReading) -> Snapshot {
        var snapshot = Snapshot()
        snapshot.stories = stories.table
        snapshot.otherSites = stories.crossPosts.otherSites
        snapshot.marks = marks
        snapshot.libraryWarning = mirror.warning
        snapshot.unwrittenSaves = mirror.unwrittenSaves
        snapshot.erasures = mirror.erasures
        snapshot.hasSaves = mirror.hasSaves || !mirror.unwrittenSaves.isEmpty
        snapshot.bells = announcer.rings
        let hidesRead =
            configuration.hidesRead || (configuration.tabs + [attention.feed]).contains { $0.has(.hidesRead) }
        let marked = marks.states.lazy.filter { $0.value.isHidden || (hidesRead && $0.value.isRead) }.map(\.key)
        let mayLackRows = stories.possiblyMuted.union(stories.gone).union(marked)
        for feed in (configuration.tabs + [attention.feed]).withoutRepeats {
            let arrivals = announcer.pending.filter { $0.feed == feed }
            var feedSnapshot = rows(of: feed, arrivals: arrivals, mayLackRows: mayLackRows)
            addDetails(of: feed, to: &feedSnapshot)
            feedSnapshot.health = health(
                of: feed, feedSnapshot, hasArrivals: !arrivals.isEmpty, libraryFailure: mirror.failure, now: now)
            if feed == attention.feed {
                feedSnapshot.storyFailure = storyFailure(in: feedSnapshot, arrivals: arrivals)
            }
            snapshot.feeds[feed] = feedSnapshot
        }
        return snapshot
    }

    /// A page's query has left out the concealed rows already. They are checked again here, so that a mark shows before
    /// the library has written it.
    private func rows(of feed: Feed, arrivals: [PendingArrival], mayLackRows: Set<StoryID>) -> FeedSnapshot {
        let isInFront = feed == attention.feed
        let filter = isInFront ? attention.filter : nil
        let unseen = marks.unseen(in: feed)
        let unannounced = Set(arrivals.map(\.id))
        let withoutRows = Set(arrivals.filter { !$0.holdsRow }.map(\.id))
        // Every step walks every tab's rows, and most rows have nothing to check.
        let toCheck = mayLackRows.union(unseen).union(unannounced)
        var snapshot = FeedSnapshot()
        snapshot.isFiltered = filter != nil
        snapshot.extent = lists.pages[feed]?.extent ?? ListExtent()
        for (rank, id) in zip((snapshot.extent.rowsBefore + 1)..., ids(in: feed)) {
            guard filter != nil || toCheck.contains(id) else {
                snapshot.rows.append(FeedRow(id: id, rank: rank))
                continue
            }
            let concealment = concealment(of: id, in: feed)
            switch concealment {
            case .muted: snapshot.mutedCount += 1
            // This feed always omits read stories, so they do not count as hidden.
            case .read where feed.has(.hidesRead): break
            case .hidden, .read: snapshot.hiddenCount += 1
            case nil: break
            }
            guard concealment == nil || (isInFront && attention.showsHidden) else { continue }
            guard !isGone(id, in: feed), !withoutRows.contains(id) else { continue }
            if concealment == nil, unseen.contains(id), !unannounced.contains(id) {
                snapshot.unseen.insert(id)
            }
            if let filter, stories[id].map({ filter.matches($0, in: feed) }) != true { continue }
            var row = FeedRow(id: id, rank: rank)
            row.hiddenBecause = concealment?.text
            snapshot.rows.append(row)
        }
        snapshot.hiddenCount = snapshot.extent.counts?.hidden ?? snapshot.hiddenCount
        snapshot.mutedCount = snapshot.extent.counts?.muted ?? snapshot.mutedCount
        return snapshot
    }

    private func addDetails(of feed: Feed, to snapshot: inout FeedSnapshot) {
        snapshot.allowance = poller.allowance(of: feed)
        snapshot.progress = poller.progress(of: feed)
        snapshot.problems = poller.problems(of: feed)
        let list = poller.list(of: feed)
        snapshot.excerpts = lists.pages[feed]?.excerpts ?? list?.excerpts ?? [:]
        guard let list else { return }
        snapshot.moves = list.moves
        snapshot.sections = list.sections
        snapshot.profile = list.profile
        snapshot.explanation = list.explanation
        snapshot.hasMorePages = list.nextPage != nil
    }

    private func health(
        of feed: Feed, _ snapshot: FeedSnapshot, hasArrivals: Bool, libraryFailure: String?, now: ClockReading
    ) -> FeedHealth {
        if lists.pages[feed] == nil, lists.isLoading(feed), let libraryFailure {
            return .failing(since: 0, retryAt: nil, .refused(advice: "The library cannot be read: \(libraryFailure)"))
        }
        let health = poller.health(of: feed, now: now.instant)
        let isAwaitingRows =
            hasArrivals || snapshot.progress != nil || lists.isLoading(feed) || snapshot.extent.hasRowsAfter
        return health == .current && snapshot.rows.isEmpty && isAwaitingRows ? .loading : health
    }

    /// The most telling reason why a story that the user is waiting for has not come.
    private func storyFailure(in snapshot: FeedSnapshot, arrivals: [PendingArrival]) -> Failure? {
        let firstListed = snapshot.rows.isEmpty ? ids(in: attention.feed).prefix(1) : []
        let failures = (attention.visibleRows + arrivals.map(\.id) + firstListed).compactMap(stories.failure)
        return failures.first { $0 != .notPublishedYet } ?? failures.first
    }
}
