extension Newsroom {
    mutating func receive(_ poll: Poll, for request: PollRequest) {
        let feed = request.feed
        guard let desk = desks[feed] else { return }
        var poll = poll
        // A list that had stories has not really emptied.
        if feed.pace == .live, poll.listing?.ids.isEmpty == true, !desk.list.ids.isEmpty {
            poll = Poll(failure: .emptyList)
        }

        let isCatchingUp = desk.schedule.confirmedAt == nil && desk.schedule.failure == nil
        desks[feed]?.isJustShown = false
        desks[feed]?.schedule.finish(failure: poll.failure, allowance: poll.allowance, now: now)
        if let listing = poll.listing {
            shelve(listing.stories, storing: !isPassing(feed))
            if request.page > 0 {
                desks[feed]?.list.append(listing, page: request.page)
                desks[feed]?.wantsNextPage = false
            } else {
                replaceList(
                    of: feed, with: listing, refresh: isCatchingUp ? nil : bell.newRefresh(), isQuiet: desk.isJustShown)
            }
        }
        guard poll.failure == nil else { return }
        desks[feed]?.list.confirm()
        if desk.schedule.failure != nil { shelf.retryFailures() }
        if feed == .top { noteFrontPage() }
        if feed == current { wantsCatchUp = true }
    }

    mutating func receive(_ signal: StreamSignal?) {
        guard let signal else { return stream.close(now: now) }
        stream.hear(now: now)
        if signal == .changed { desks[current]?.schedule.hurry() }
    }

    private mutating func replaceList(of feed: Feed, with listing: Listing, refresh: Int?, isQuiet: Bool) {
        let before = desks[feed]?.list.stored
        guard let difference = desks[feed]?.list.replace(with: listing, now: now), !isPassing(feed),
            let stored = desks[feed]?.list.stored
        else { return }
        if stored != before { record(.list(feed, stored)) }

        let departed = Set(difference.departures)
        markSeen(difference.departures, in: feed)
        pending.removeAll { $0.feed == feed && departed.contains($0.id) }
        guard !difference.arrivals.isEmpty else { return }
        mark(.arrived(feed, difference.arrivals, at: now))
        pending += PendingArrival.batch(difference.arrivals, in: feed, refresh: refresh, isQuiet: isQuiet)
    }

    private mutating func noteFrontPage() {
        var hasChanged = false
        for (rank, id) in zip(1..., desks[.top]?.list.frontPage ?? []) where rank < marks.recap[id]?.bestRank ?? .max {
            mark(.reachedFrontPage(id, RecapEntry(reachedAt: now, bestRank: rank)))
            hasChanged = true
        }
        if hasChanged { sortLocalFeeds() }
    }
}
