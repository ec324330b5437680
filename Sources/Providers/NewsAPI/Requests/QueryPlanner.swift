import NewsbellLibrary
import NewsbellPlatform
import NewsbellProviderKit

/// Decides whether to spend a request on a query, from the query's cached reply, its failures and the budget.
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
        /// The time of the next automatic request. Nil if the query waits for the user to act.
        var due: Timestamp?
        /// The error that prevents a refresh until then.
        var obstacle: NewsAPIError?
    }

    /// How long a cached reply satisfies a manual refresh.
    private static let lifetimeOnDemand: Seconds = .minute
    /// The delay before a manual retry, so that holding down a key during an outage does not drain the budget.
    private static let pauseOnDemand: Seconds = 15
    private static let shortestOutagePause: Seconds = 10 * .minute
    /// A little longer than the request timeout.
    private static let inFlightTimeout: Seconds = 11
    /// How often to check the cache while another process has the same request in flight.
    private static let lookAgainPeriod: Seconds = 2

    let query: NewsQuery
    /// The names of all queries that refresh automatically, and so share the budget.
    let autoRefreshedQueries: Set<String>
    let budget: RequestBudget
    let now: ClockReading
    /// The last day's requests, from all processes and for all queries.
    let spent: [SpentRequest]
    let kept: CachedReply?
    let refusal: StandingRefusal?
    let lastRefusedAt: Timestamp?
    /// The failure of this process's latest request for the query, if that request failed.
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
        // The extra second allows for a timer that fires slightly early.
        guard let due = outlook.due, due <= now.wallTime + 1 else { return .wait(obstacle: outlook.obstacle) }
        // If an earlier request failed despite its retries, the failure is not transient, so do not retry.
        return .send(isAutomatic: true, mayRetry: unanswered.isEmpty)
    }

    /// True if an empty tab may spend one request from the part of the budget that is reserved for the user.
    private var mayUseReserve: Bool {
        kept == nil && outlook.obstacle == .budgetSpent && !spent.contains { $0.query == query.name }
    }

    private var refreshPeriod: Seconds {
        budget.period(for: autoRefreshedQueries.union([query.name]), after: spent, now: now.wallTime)
    }

    private var staleAt: Timestamp {
        guard let kept, now.isRecent(kept.at, within: .infinity) else { return now.wallTime }
        return kept.at + refreshPeriod
    }

    /// The query's requests since its last reply. Requests before a refusal are excluded: a refusal has its own pause.
    private var unanswered: [SpentRequest] {
        let lastAnswer = max(kept?.at ?? 0, lastRefusedAt ?? 0)
        return spent.filter { $0.query == query.name && $0.at > lastAnswer && now.isRecent($0.at, within: .day) }
    }

    private var isBeingAskedElsewhere: Bool {
        guard let last = unanswered.last, now.isRecent(last.at, within: Self.inFlightTimeout) else { return false }
        let hasFailedHere = last.at <= lastFailure?.at ?? 0
        return !hasFailedHere
    }

    private var outageError: NewsAPIError? {
        guard !unanswered.isEmpty else { return nil }
        if let lastFailure { return lastFailure.error }
        return kept == nil ? .transport(.unreachable("no reply to the last request")) : nil
    }

    /// The backoff equals the length of the outage so far (10 minutes at least), capped at the refresh period.
    private var outageRetryTime: Timestamp? {
        guard let first = unanswered.first, let last = unanswered.last else { return nil }
        let isRequestAtFault = lastFailure?.error.failure.isOutage == false
        if isRequestAtFault {
            return last.at + refreshPeriod
        }
        let pause = max(Self.shortestOutagePause, last.at - first.at)
        return last.at + min(pause, refreshPeriod)
    }

    /// The end of a pause that the host asked for. An earlier request would be charged and then blocked unsent.
    private var hostPauseEnd: Timestamp? {
        guard let end = lastFailure?.error.failure.pauseEnd, end > now.instant else { return nil }
        return now.wallTime(at: end)
    }
}
