import NewsbellPlatform
import NewsbellProviderKit

/// What is known of one query at one moment, and whether that is reason to spend a request on it.
struct QueryPlanner {
    struct LastFailure {
        let error: NewsAPIError
        let at: Timestamp
    }

    enum Decision {
        case wait(obstacle: NewsAPIError?)
        case send(isAutomatic: Bool, mayRetry: Bool)
    }

    struct Outlook {
        /// When the query may next be sent unasked. Nil if only the user can change that.
        var due: Timestamp?
        /// What keeps it from being fresh until then.
        var obstacle: NewsAPIError?
    }

    /// How long a reply serves someone who asks for a refresh.
    private static let lifetimeOnDemand: Seconds = .minute
    /// So that a key held down during an outage does not spend the budget.
    private static let pauseOnDemand: Seconds = 15
    private static let shortestOutagePause: Seconds = 10 * .minute
    /// A request's deadline, and a little more.
    private static let longestFlight: Seconds = 11
    /// How often to look for the reply that another pane is waiting for.
    private static let lookAgainPeriod: Seconds = 2

    let query: NewsQuery
    /// The names of all queries that refresh by themselves.
    let rivals: Set<String>
    let budget: RequestBudget
    let now: ClockReading
    /// By every pane, on every query.
    let spent: [SpentRequest]
    let kept: KeptReply?
    let refusal: StandingRefusal?
    let lastRefusedAt: Timestamp?
    /// This run's last request for the query, if it failed.
    let lastFailure: LastFailure?

    var outlook: Outlook {
        if let refusal {
            return Outlook(due: refusal.end.map { max(staleAt, $0) }, obstacle: refusal.error)
        }
        if isBeingAskedElsewhere {
            let obstacle = lastFailure?.error ?? (kept == nil ? .askedElsewhere : nil)
            return Outlook(due: now.wallTime + Self.lookAgainPeriod, obstacle: obstacle)
        }
        let due = max(staleAt, outageRetryTime ?? staleAt, hostPauseEnd ?? staleAt)
        guard let affordableAt = budget.nextAutomatic(after: spent, now: now.wallTime) else {
            return Outlook(due: nil, obstacle: kept == nil ? .budgetSpent : outageError)
        }
        let isWaitingForBudget = due <= now.wallTime && affordableAt > now.wallTime
        let obstacle = outageError ?? (isWaitingForBudget ? .budgetSpent : nil)
        return Outlook(due: max(due, affordableAt), obstacle: obstacle)
    }

    func decision(urgency: PollRequest.Urgency) -> Decision {
        switch urgency {
        case .demanded: decisionForUser(replyLifetime: Self.lifetimeOnDemand)
        case .oneOff: decisionForUser(replyLifetime: query.lifetime)
        case .onScreen where mayUseReserve: .send(isAutomatic: false, mayRetry: true)
        case .onScreen, .background: automaticDecision
        }
    }

    private func decisionForUser(replyLifetime: Seconds) -> Decision {
        if let kept, now.isRecent(kept.at, within: replyLifetime) {
            return .wait(obstacle: nil)
        }
        if let lastFailure, now.isRecent(lastFailure.at, within: Self.pauseOnDemand) || hostPauseEnd != nil {
            return .wait(obstacle: lastFailure.error)
        }
        return .send(isAutomatic: false, mayRetry: true)
    }

    private var automaticDecision: Decision {
        let outlook = outlook
        // The second allows for a timer that fires a little early.
        guard let due = outlook.due, due <= now.wallTime + 1 else { return .wait(obstacle: outlook.obstacle) }
        // A failure that has outlasted its retries once is not a passing one.
        return .send(isAutomatic: true, mayRetry: unanswered.isEmpty)
    }

    /// A tab with nothing to show may draw, once, on the part of the budget that is kept for the user.
    private var mayUseReserve: Bool {
        kept == nil && outlook.obstacle == .budgetSpent && !spent.contains { $0.query == query.name }
    }

    private var refreshPeriod: Seconds {
        budget.period(for: rivals.union([query.name]), after: spent, now: now.wallTime)
    }

    private var staleAt: Timestamp {
        guard let kept, now.isRecent(kept.at, within: .infinity) else { return now.wallTime }
        return kept.at + refreshPeriod
    }

    /// The query's requests since its last reply. A refusal accounts for those before it, and has a pause of its own.
    private var unanswered: [SpentRequest] {
        let lastAnswer = max(kept?.at ?? 0, lastRefusedAt ?? 0)
        return spent.filter { $0.query == query.name && $0.at > lastAnswer && now.isRecent($0.at, within: .day) }
    }

    private var isBeingAskedElsewhere: Bool {
        guard let last = unanswered.last, now.isRecent(last.at, within: Self.longestFlight) else { return false }
        let hasFailedHere = last.at <= lastFailure?.at ?? 0
        return !hasFailedHere
    }

    private var outageError: NewsAPIError? {
        guard !unanswered.isEmpty else { return nil }
        if let lastFailure { return lastFailure.error }
        return kept == nil ? .transport(.unreachable("no reply to the last request")) : nil
    }

    /// The pause is as long as the outage has lasted, but never longer than refreshing would have waited.
    private var outageRetryTime: Timestamp? {
        guard let first = unanswered.first, let last = unanswered.last else { return nil }
        let isRequestAtFault = lastFailure?.error.failure.isOutage == false
        if isRequestAtFault {
            return last.at + refreshPeriod
        }
        let pause = max(Self.shortestOutagePause, last.at - first.at)
        return last.at + min(pause, refreshPeriod)
    }

    /// The host's gate would refuse a request until then, after it had been paid for.
    private var hostPauseEnd: Timestamp? {
        guard let end = lastFailure?.error.failure.pauseEnd, end > now.instant else { return nil }
        return now.wallTime(at: end)
    }
}
