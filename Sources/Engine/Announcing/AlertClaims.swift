import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// A process's claim to ring for an alert. The library picks one winner among the processes.
struct AlertClaim: Equatable, Sendable {
    enum Result: Sendable {
        case won
        case lost
        /// This process cannot ring now. The alert is recorded as silent, for any process that can.
        case postponed
    }

    var alert: Alert
    /// The story to store with the alert.
    var story: Story?
    /// An alert of the same kind that was raised after this time wins over the claim.
    var quietSince: Timestamp = 0
    /// The occasions whose bell the alert shares. With none, the alert is listed without ringing.
    let occasions: [Bell.Occasion]

    /// Whether the alert has been recorded as silent already.
    var wasPostponed: Bool = false

    func submit(to library: Library, canRing: Bool) async -> Result {
        let wantsToRing = !occasions.isEmpty && !alert.isSilent
        if wantsToRing && !canRing {
            guard !wasPostponed else { return .postponed }
            var silent = alert
            silent.isSilent = true
            _ = await library.claim(silent, about: story, quietSince: quietSince)
            return .postponed
        }
        return await library.claim(alert, about: story, quietSince: quietSince) ? .won : .lost
    }
}

/// Tracks the undecided claims, and retries the postponed ones.
struct AlertClaims: Sendable {
    private static let retryPeriod: Seconds = 2

    private var undecided: Set<Alert.Subject> = []
    private var postponed: [AlertClaim] = []
    private var retryAt: Instant?

    func isClaiming(_ alert: Alert) -> Bool {
        undecided.contains(alert.subject)
    }

    var stories: [StoryID] { undecided.map(\.story) }

    mutating func submit(_ claim: AlertClaim, _ news: NewsState, _ round: inout Round) {
        var claim = claim
        claim.story = news.stories[claim.alert.story]
        claim.alert.isSilent = news.configuration.bell == .off && !claim.occasions.isEmpty
        undecided.insert(claim.alert.subject)
        round.request(.claim(claim))
    }

    mutating func finish(_ claim: AlertClaim, result: AlertClaim.Result, now: Instant) {
        guard result == .postponed else {
            undecided.remove(claim.alert.subject)
            return
        }
        var claim = claim
        claim.wasPostponed = true
        postponed.removeAll { $0.alert.subject == claim.alert.subject }
        postponed.append(claim)
        retryAt = retryAt ?? now + Self.retryPeriod
    }

    mutating func retryPostponed(_ round: inout Round) {
        guard round.deadlines.isDue(retryAt) else { return }
        for claim in postponed {
            round.request(.claim(claim))
        }
        postponed = []
        retryAt = nil
    }
}
