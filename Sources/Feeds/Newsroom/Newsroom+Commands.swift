extension Newsroom {
    private static let followLength: Timestamp = 7 * .day

    mutating func obey(_ command: FeedCommand) {
        switch command {
        case .show(let feed, let rows): show(feed, rows: rows)
        case .refresh: refresh()
        case .setTabs(let tabs):
            settings.tabs = tabs
            arrangeDesks()
        case .setBell(let mode): settings.bell = mode
        case .setPreferences(let preferences): prefer(preferences)
        case .markSeen(let feed, let ids): markSeen(ids, in: feed)
        case .markRead(let story): markRead(story)
        case .toggleRead(let story):
            if marks.read[story.id] == nil { markRead(story) } else { mark(.unread(story.id)) }
        case .toggleSaved(let story):
            if marks.saved[story.id] == nil { save(story) } else { mark(.unsaved(story.id)) }
            sortLocalFeeds()
        case .toggleFollowed(let story): toggleFollowed(story)
        case .visitAlerts(let id): visitAlerts(of: id)
        }
    }

    mutating func markSeen(_ ids: [StoryID], in feed: Feed) {
        let unseen = ids.filter { marks.unseen[feed]?.contains($0) == true }
        if !unseen.isEmpty { mark(.seen(feed, unseen)) }
    }

    private mutating func show(_ feed: Feed, rows: [StoryID]) {
        visible = rows
        if feed != current {
            settings.feed = feed
            arrangeDesks()
            desks[feed]?.schedule.hurry()
            desks[feed]?.isJustShown = true
            wantsCatchUp = true
        }
        let isNearEnd = rows.last.map { ids(of: feed).suffix(Self.rowsAhead).contains($0) } ?? false
        desks[feed]?.wantsNextPage = isNearEnd
    }

    private mutating func arrangeDesks() {
        let wanted = polledFeeds
        for feed in desks.keys where !wanted.contains(feed) {
            desks[feed] = nil
            request(.cancelPoll(feed))
        }
        pending.removeAll { !wanted.contains($0.feed) }
        for feed in wanted where desks[feed] == nil { desks[feed] = Desk(feed: feed) }
    }

    private mutating func refresh() {
        desks[current]?.schedule.hurry(byDemand: true)
        shelf.retryFailures()
        hints.due = hints.due.map { min($0, hints.askedAt + 1) }
        wantsCatchUp = true
    }

    private mutating func prefer(_ preferences: NewsPreferences) {
        settings.preferences = preferences
        for feed in polledFeeds where feed.pace == .metered {
            request(.cancelPoll(feed))
            desks[feed]?.schedule = PollSchedule(pace: feed.pace)
        }
    }

    private mutating func markRead(_ story: Story) {
        let comments = max(story.comments ?? 0, shelf.stories[story.id]?.comments ?? 0)
        mark(.read(story.id, comments: comments, at: now))
        if var follow = marks.follows[story.id], follow.comments < comments {
            follow.comments = comments
            mark(.followed(story.id, follow))
        }
        visitAlerts(of: story.id)
    }

    private mutating func visitAlerts(of id: StoryID) {
        if marks.waitingAlerts.contains(where: { $0.story == id }) { mark(.visitedAlerts(id)) }
    }

    private mutating func save(_ story: Story) {
        let held = shelf.stories[story.id] ?? shelf.put(story, validator: nil)
        record(.story(StoredStory(story: held, validator: shelf.validator(of: story.id))))
        mark(.saved(story.id, at: now))
    }

    private mutating func toggleFollowed(_ story: Story) {
        if marks.isFollowing(story.id, at: now) { return mark(.unfollowed(story.id)) }
        save(story)
        mark(.followed(story.id, Follow(until: now + Self.followLength, comments: story.comments ?? 0)))
        sortLocalFeeds()
    }
}
