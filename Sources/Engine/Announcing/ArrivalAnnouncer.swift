import NewsbellModel
import NewsbellPlatform

/// Owns the bell, and decides which arrivals, rule matches and new comments are announced, and which of them ring.
struct ArrivalAnnouncer: Sendable {
    /// A followed story alerts at most this often.
    private static let commentAlertGap: Seconds = 15 * .minute
    /// The longest that one event takes to reach every tab and every process.
    private static let spreadingTime: Seconds = FeedSchedule.backgroundPeriod

    private(set) var pending: [PendingArrival] = []
    private var bell: Bell = Bell()
    private var claims: AlertClaims = AlertClaims()
    /// Stories that have come to match a rule, until their place in a list is confirmed.
    private var newMatches: [StoryID: NewMatch] = [:]

    /// The occasion of each feed's latest refresh.
    private var refreshes: [Feed: Bell.Occasion] = [:]

    /// Why the next entries of each library list are new. A list's first refresh brings what was missed.
    private var entryReasons: [Feed: ArrivalReason] = [:]

    private struct NewMatch {
        let rules: [Rule]
        let occasions: [Bell.Occasion]
    }

    var rings: Int { bell.rings }
    var awaitedStories: [StoryID] { pending.map(\.id) + claims.stories }

    mutating func note(_ change: ListChange, now: Instant) {
        if !change.departures.isEmpty {
            let departed = Set(change.departures)
            pending.removeAll { $0.feed == change.feed && departed.contains($0.id) }
        }
        if !change.continuesRefresh, entryReasons[change.feed] == nil {
            refreshes[change.feed] = nil
        }
        expect(change.arrivals, in: change.feed, reason: change.arrivalReason, now: now)
    }

    mutating func expect(_ ids: [StoryID], in feed: Feed, reason: ArrivalReason, now: Instant) {
        guard !ids.isEmpty else { return }
        let occasion = refreshes[feed] ?? bell.listOccasion(now: now)
        refreshes[feed] = occasion
        let holdsRows = ids.count > PendingArrival.mostWithoutRows
        pending += ids.map {
            PendingArrival(id: $0, feed: feed, reason: reason, occasion: occasion, holdsRow: holdsRows)
        }
    }

    /// Entries come from the library, whichever process fetched them. All that come until a burst ends share one bell.
    /// Returns whether this is the first call for the feed.
    mutating func expectEntries(_ ids: [StoryID], in feed: Feed, endsBurst: Bool, now: Instant) -> Bool {
        let reason = entryReasons[feed]
        expect(ids, in: feed, reason: reason ?? .missedBeforeStart, now: now)
        entryReasons[feed] = endsBurst ? .justPosted : reason ?? .missedBeforeStart
        if endsBurst {
            refreshes[feed] = nil
        }
        return reason == nil
    }

    mutating func noteLate(_ id: StoryID) {
        for index in pending.indices where pending[index].id == id {
            pending[index].isLate = true
        }
    }

    mutating func forgetArrivals(outside feeds: [Feed]) {
        pending.removeAll { !feeds.contains($0.feed) }
        entryReasons = entryReasons.filter { feeds.contains($0.key) }
    }

    /// Call this before the story replaces the loaded copy.
    mutating func noteIfNewlyMatching(_ story: Story, _ news: NewsState, now: Instant) {
        guard let previous = news.stories[story.id] else { return }
        let rules = news.configuration.alerts.filter { rule in
            rule.matches(story, in: nil) && !rule.matches(previous, in: nil)
        }
        guard !rules.isEmpty else { return }
        // What changed while no reader ran is listed without ringing.
        let hasChangedDuringThisRun = news.stories.isConfirmed(story.id)
        let occasions = hasChangedDuringThisRun ? [bell.storyOccasion(now: now)] : []
        newMatches[story.id] = NewMatch(rules: rules, occasions: occasions)
    }

    mutating func announceWhatIsReady(_ news: NewsState, mirror: inout LibraryMirror, _ round: inout Round) {
        // A story's state tells whether the user has hidden it.
        let isReady = { (arrival: PendingArrival) in
            news.stories[arrival.id] != nil && news.marks.states[arrival.id] != nil
        }
        let ready = pending.filter(isReady)
        pending.removeAll(where: isReady)
        for arrival in ready {
            guard let story = news.stories[arrival.id] else { continue }
            // An observer reports only what arrives while it runs.
            if mirror.isObserver, arrival.reason == .missedBeforeStart { continue }
            if news.isSilenced(story.id, in: arrival.feed) {
                mirror.markSeen([story.id], in: arrival.feed, &round)
            } else {
                announce(arrival, story: story, news, marks: mirror.marks, &round)
            }
        }
        alertConfirmedMatches(news, marks: mirror.marks, &round)
        claims.retryPostponed(&round)
    }

    mutating func alertIfCommentsGrew(
        on id: StoryID, _ news: NewsState, mirror: inout LibraryMirror, _ round: inout Round
    ) {
        let now = round.now
        guard mirror.marks.isFollowing(id, at: now.wallTime), let known = mirror.marks.follows[id]?.comments else {
            return
        }
        guard let count = news.stories[id]?.comments, count > known else { return }
        guard !news.attention.openDiscussions.contains(id) else {
            mirror.apply(.countedComments(id, count), &round)
            return
        }
        let lastAlert = mirror.marks.alert(for: id, .comments)
        if let lastAlert, now.isRecent(lastAlert.at, within: Self.commentAlertGap) { return }

        var alert = Alert(story: id, reason: .comments, at: now.wallTime)
        alert.newComments = count - known
        if let lastAlert, !lastAlert.isVisited {
            alert.newComments += lastAlert.newComments
        }
        mirror.apply(.countedComments(id, count), &round)
        let claim = AlertClaim(
            alert: alert, quietSince: now.wallTime - Self.commentAlertGap,
            occasions: [bell.storyOccasion(now: now.instant)])
        claims.submit(claim, news, &round)
    }

    /// Claims the alerts that another process recorded but could not ring for.
    mutating func ringForSilentAlerts(_ news: NewsState, _ round: inout Round) {
        guard news.configuration.bell != .off else { return }
        for alert in news.marks.waitingAlerts where alert.isSilent && !claims.isClaiming(alert) {
            guard round.now.isRecent(alert.at, within: Self.spreadingTime) else { continue }
            let claim = AlertClaim(alert: alert, occasions: [bell.storyOccasion(now: round.now.instant)])
            claims.submit(claim, news, &round)
        }
    }

    /// Only the process that won the claim rings. The others learn of the alert from the library.
    mutating func finish(
        _ claim: AlertClaim, result: AlertClaim.Result, _ news: NewsState, mirror: inout LibraryMirror,
        _ round: inout Round
    ) {
        claims.finish(claim, result: result, now: round.now.instant)
        let isStillWaiting = result == .postponed && claim.wasPostponed
        guard !isStillWaiting else { return }
        mirror.requestCatchUp()
        guard result == .won, let story = claim.story else { return }

        mirror.apply(.alerted(claim.alert), &round)
        guard !claim.occasions.isEmpty else { return round.request(.announce(.missedAlert(claim.alert, story))) }
        if news.configuration.bell != .off {
            bell.ring(for: claim.occasions)
        }
        round.request(.announce(.alert(claim.alert, story)))
    }

    private mutating func announce(
        _ arrival: PendingArrival, story: Story, _ news: NewsState, marks: Marks, _ round: inout Round
    ) {
        round.request(.announce(.arrival(story, arrival.feed)))
        let occasions = occasions(of: arrival, now: round.now.instant)
        if arrival.feed.has(.listsReplies) {
            let alert = Alert(story: story.id, reason: .reply, at: round.now.wallTime)
            return claims.submit(AlertClaim(alert: alert, occasions: occasions), news, &round)
        }
        if let alert = marks.alert(for: story.id, .rule) {
            // The same story reaching a second tab is still the event that has just rung.
            if round.now.isRecent(alert.at, within: Self.spreadingTime) { return }
        } else if let rule = news.configuration.alerts.firstMatch(story, in: arrival.feed) {
            claimRuleAlert(for: story.id, by: rule, occasions: occasions, news, &round)
            return
        }
        let isInFront = arrival.feed == news.attention.feed
        if isInFront, arrival.reason == .justPosted, news.configuration.bell == .all {
            bell.ring(for: occasions)
        }
    }

    private mutating func occasions(of arrival: PendingArrival, now: Instant) -> [Bell.Occasion] {
        if arrival.reason == .missedBeforeStart { return [] }
        // After an outage, the stories of many refreshes come at once. They share one bell too.
        return arrival.isLate ? [arrival.occasion, bell.storyOccasion(now: now)] : [arrival.occasion]
    }

    /// A match counts only on the front page of a tab. A list from an earlier run may be wrong about that, so the
    /// match waits until one is confirmed.
    private mutating func alertConfirmedMatches(_ news: NewsState, marks: Marks, _ round: inout Round) {
        for (id, match) in newMatches {
            let lists = news.poller.lists.filter { list in
                guard news.poller.selection.isTracked(list.feed), list.frontPage.contains(id) else { return false }
                guard let story = news.stories[id], !news.isSilenced(id, in: list.feed) else { return false }
                return match.rules.match(story, in: list.feed)
            }
            if lists.isEmpty {
                newMatches[id] = nil
            } else if lists.contains(where: \.isConfirmed) {
                newMatches[id] = nil
                if marks.alert(for: id, .rule) == nil {
                    claimRuleAlert(for: id, by: match.rules.first, occasions: match.occasions, news, &round)
                }
            }
        }
    }

    private mutating func claimRuleAlert(
        for id: StoryID, by rule: Rule?, occasions: [Bell.Occasion], _ news: NewsState, _ round: inout Round
    ) {
        var alert = Alert(story: id, reason: .rule, at: round.now.wallTime)
        alert.rule = rule?.text.maskingSecrets
        guard !claims.isClaiming(alert) else { return }
        claims.submit(AlertClaim(alert: alert, occasions: occasions), news, &round)
    }
}
