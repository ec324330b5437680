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
        // An arrival gets its row together with its story: it may yet turn out dead or muted.
        let unannounced = Set(pending.lazy.filter { $0.feed == feed }.map(\.id))
        let hidden = feed == .saved ? [] : shelf.gone.union(shelf.muted).union(unannounced)
        snapshot.rows = zip(1..., ids).compactMap { hidden.contains($1) ? nil : FeedRow(id: $1, rank: $0) }
        snapshot.mutedCount = feed == .saved || shelf.muted.isEmpty ? 0 : ids.count(where: shelf.muted.contains)
        if let unseen = marks.unseen[feed], !unseen.isEmpty {
            snapshot.unseen = Set(snapshot.rows.lazy.map(\.id).filter(unseen.contains))
        }
        snapshot.health = desk?.schedule.health(period: period(of: feed), now: now) ?? .current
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
