extension Newsroom {
    private static let commentAlertGap: Timestamp = 15 * .minute

    mutating func announceLoadedArrivals() {
        let arrivals = pending
        pending = []
        for arrival in arrivals {
            guard let story = shelf.stories[arrival.id] else {
                pending.append(arrival)
                continue
            }
            if shelf.isHidden(story.id) {
                markSeen([story.id], in: arrival.feed)
            } else {
                announce(arrival, story: story)
            }
        }
    }

    mutating func alertIfNewlyMatching(_ story: Story, previous: Story) {
        guard !shelf.isHidden(story.id), settings.alerts.match(story), !settings.alerts.match(previous),
            desks.contains(where: { !isPassing($0.key) && $0.value.list.frontPage.contains(story.id) })
        else { return }
        claimRuleAlert(for: story.id, refresh: bell.storyRefresh(now: now))
    }

    mutating func alertIfCommentsGrew(on id: StoryID) {
        guard var follow = marks.follows[id], follow.until > now, let comments = shelf.stories[id]?.comments,
            comments > follow.comments
        else { return }
        let last = marks.alert(for: id, .comments)
        let quietSince = now - Self.commentAlertGap
        if let last, last.at > quietSince { return }
        var alert = Alert(story: id, reason: .comments, at: now)
        alert.newComments = comments - follow.comments + (last.map { $0.isVisited ? 0 : $0.newComments } ?? 0)
        follow.comments = comments
        mark(.followed(id, follow))
        let refresh = bell.storyRefresh(now: now)
        request(.claim(alert, quietSince: quietSince, refresh: refresh))
    }

    /// Only the pane that won the claim rings; the others learn of the alert from the store.
    mutating func raise(_ alert: Alert, refresh: Int?, won: Bool) {
        wantsCatchUp = true
        claims.remove(alert.story)
        guard won, let story = shelf.stories[alert.story] else { return }
        mark(.alerted(alert))
        guard refresh != nil else { return }
        if settings.bell != .off { bell.ring(for: refresh) }
        request(.announce(.alert(alert, story)))
    }

    private mutating func announce(_ arrival: PendingArrival, story: Story) {
        request(.announce(.arrival(story, arrival.feed)))
        if let alert = marks.alert(for: story.id, .rule) {
            // The same story reaching a second tab is still the event that has just rung.
            if now - alert.at <= PollSchedule.backgroundPeriod { return }
        } else if settings.alerts.match(story) {
            return claimRuleAlert(for: story.id, refresh: arrival.refresh)
        }
        if arrival.feed == current, !arrival.isQuiet, settings.bell == .all { bell.ring(for: arrival.refresh) }
    }

    private mutating func claimRuleAlert(for id: StoryID, refresh: Int?) {
        guard marks.alert(for: id, .rule) == nil, claims.insert(id).inserted else { return }
        request(.claim(Alert(story: id, reason: .rule, at: now), quietSince: 0, refresh: refresh))
    }
}
