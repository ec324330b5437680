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

    /// Must come before the story is shelved. What changed while no reader ran is silent.
    mutating func noteIfNewlyMatching(_ story: Story) {
        guard let previous = shelf.stories[story.id],
            settings.alerts.contains(where: { $0.matches(story) && !$0.matches(previous) })
        else { return }
        newMatches[story.id] = .some(shelf.isConfirmed(story.id) ? bell.storyRefresh(now: now) : nil)
    }

    mutating func alertConfirmedMatches() {
        for (id, refresh) in newMatches {
            let lists = desks.values.map(\.list).filter { !isPassing($0.feed) && $0.frontPage.contains(id) }
            guard lists.isEmpty || lists.contains(where: \.isConfirmed) else { continue }
            newMatches[id] = nil
            if !lists.isEmpty, !shelf.isHidden(id) { claimRuleAlert(for: id, refresh: refresh) }
        }
    }

    /// A pane whose bell is off may have been first to an alert.
    mutating func ringForSilentPanes() {
        guard settings.bell != .off else { return }
        for alert in marks.waitingAlerts where alert.isSilent && !claims.contains(alert.story) {
            guard now - alert.at <= PollSchedule.backgroundPeriod else { continue }
            claim(alert, quietSince: 0, refresh: bell.storyRefresh(now: now))
        }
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
        claim(alert, quietSince: quietSince, refresh: bell.storyRefresh(now: now))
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
        let refresh = arrival.refresh.map { arrival.isLate ? bell.storyRefresh(now: now) : $0 }
        if let alert = marks.alert(for: story.id, .rule) {
            // The same story reaching a second tab is still the event that has just rung.
            if now - alert.at <= PollSchedule.backgroundPeriod { return }
        } else if settings.alerts.match(story) {
            return claimRuleAlert(for: story.id, refresh: refresh)
        }
        if arrival.feed == current, !arrival.isQuiet, settings.bell == .all { bell.ring(for: refresh) }
    }

    private mutating func claimRuleAlert(for id: StoryID, refresh: Int?) {
        guard marks.alert(for: id, .rule) == nil, !claims.contains(id) else { return }
        claim(Alert(story: id, reason: .rule, at: now), quietSince: 0, refresh: refresh)
    }

    private mutating func claim(_ alert: Alert, quietSince: Timestamp, refresh: Int?) {
        var alert = alert
        alert.isSilent = settings.bell == .off && refresh != nil
        claims.insert(alert.story)
        request(.claim(alert, quietSince: quietSince, refresh: refresh))
    }
}
