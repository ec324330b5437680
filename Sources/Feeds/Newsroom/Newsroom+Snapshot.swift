extension Newsroom {
    var snapshot: Snapshot {
        var snapshot = Snapshot()
        for feed in Set(settings.tabs + [current]) { snapshot.feeds[feed] = feedSnapshot(of: feed) }
        snapshot.stories = shelf.stories
        snapshot.marks = marks
        snapshot.bells = bell.rings
        snapshot.storeWarning = storeWarning
        return snapshot
    }

    private func feedSnapshot(of feed: Feed) -> FeedSnapshot {
        var snapshot = FeedSnapshot()
        let desk = desks[feed]
        let ids = ids(of: feed)
        let arrivals = pending.filter { $0.feed == feed }
        let unannounced = Set(arrivals.map(\.id))
        let rowless = arrivals.filter { !$0.holdsRow }.map(\.id)
        let hidden = feed == .saved ? [] : shelf.gone.union(shelf.muted).union(rowless)
        snapshot.rows = zip(1..., ids).compactMap { hidden.contains($1) ? nil : FeedRow(id: $1, rank: $0) }
        snapshot.mutedCount = feed == .saved || shelf.muted.isEmpty ? 0 : ids.count(where: shelf.muted.contains)
        if let unseen = marks.unseen[feed], !unseen.isEmpty {
            snapshot.unseen = Set(snapshot.rows.lazy.map(\.id).filter(unseen.contains)).subtracting(unannounced)
        }
        snapshot.health = desk?.schedule.health(period: period(of: feed), now: now) ?? .current
        // What a tab last heard is no proof of life if another has failed since.
        let isInDoubt =
            desk?.isJustShown == true && feed.pace == .live
            && desks.contains { $0.key.pace == .live && $0.value.schedule.failure != nil }
        if snapshot.health == .current, isInDoubt || snapshot.rows.isEmpty && !rowless.isEmpty {
            snapshot.health = .loading
        }
        snapshot.allowance = desk?.schedule.allowance
        snapshot.moves = desk?.list.moves ?? [:]
        snapshot.sections = desk?.list.sections ?? []
        snapshot.explanation = desk?.list.explanation
        snapshot.hasMorePages = desk?.list.nextPage != nil
        if feed == current {
            let awaited = visible + unannounced + (snapshot.rows.isEmpty ? ids.prefix(1) : [])
            let failures = awaited.compactMap(shelf.failure)
            snapshot.storyFailure = failures.first { $0 != .notPublishedYet } ?? failures.first
        }
        return snapshot
    }
}
