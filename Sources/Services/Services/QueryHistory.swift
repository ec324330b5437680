import Feeds

/// What is known of one query at one moment, and whether that is reason to spend a request on it.
struct QueryHistory {
    struct Setback {
        let failure: Failure
        let at: Timestamp
    }

    enum Verdict {
        case wait(obstacle: Failure?)
        case send(isAutomatic: Bool, mayRetry: Bool)
    }

    private static let searchFreshness: Timestamp = .hour
    private static let demandFreshness: Timestamp = .minute
    /// So that a key held down during an outage does not spend the budget.
    private static let demandPause: Timestamp = 15
    private static let shortestPause: Timestamp = 10 * .minute
    /// A request's deadline, and a little more.
    private static let longestFlight: Timestamp = 11

    let query: NewsQuery
    /// The names of all queries that refresh by themselves.
    let rivals: Set<String>
    let budget: RequestBudget
    let now: Timestamp
    /// By every pane, on every query.
    let spent: [SpentRequest]
    let kept: KeptReply?
    /// One that still holds.
    let refusal: Refusal?
    let lastRefusedAt: Timestamp?
    /// This run's last request, if it failed.
    let setback: Setback?

    /// Requests since the last reply. A refusal accounts for those before it, and sets a pause of its own.
    private var fruitless: [SpentRequest] {
        spent.filter { $0.query == query.name && $0.at > max(kept?.at ?? 0, lastRefusedAt ?? 0) }
    }

    /// When the query may next be sent unasked, and what keeps it from being fresh until then.
    var outlook: (due: Timestamp?, obstacle: Failure?) {
        let period = budget.period(for: rivals.union([query.name]), after: spent, now: now)
        var due = kept.map { min($0.at, now) + period } ?? now
        if let refusal { return (refusal.until.isFinite ? max(due, refusal.until) : nil, refusal.failure) }

        var obstacle: Failure?
        if case let fruitless = fruitless, let first = fruitless.first, let last = fruitless.last {
            if last.at > setback?.at ?? 0, now - last.at < Self.longestFlight {
                return (now + 2, setback?.failure ?? (kept == nil ? .askedElsewhere : nil))
            }
            // The pause is as long as the outage has lasted, but never costs more than refreshing would.
            let pause =
                setback?.failure.isOutage == false ? period : min(period, max(Self.shortestPause, last.at - first.at))
            due = max(due, last.at + pause)
            obstacle = setback?.failure ?? (kept == nil ? .unreachable("no reply to the last request") : nil)
        }
        guard let allowed = budget.nextAutomatic(after: spent, now: now) else {
            return (nil, kept == nil ? .budgetSpent : obstacle)
        }
        return (max(due, allowed), obstacle ?? (allowed > now && due <= now ? .budgetSpent : nil))
    }

    func verdict(urgency: PollRequest.Urgency) -> Verdict {
        switch urgency {
        case .demanded: return verdict(freshFor: Self.demandFreshness)
        case .searched: return verdict(freshFor: max(query.lifetime, Self.searchFreshness))
        case .background, .onScreen:
            let (due, obstacle) = outlook
            // A tab with nothing to show may draw on the reserve, once.
            if urgency == .onScreen, kept == nil, obstacle == .budgetSpent,
                !spent.contains(where: { $0.query == query.name })
            {
                return .send(isAutomatic: false, mayRetry: true)
            }
            guard let due, due <= now + 1 else { return .wait(obstacle: obstacle) }
            // A failure that has outlasted its retries is not a passing one.
            return .send(isAutomatic: true, mayRetry: fruitless.isEmpty)
        }
    }

    private func verdict(freshFor freshness: Timestamp) -> Verdict {
        if let kept, now - kept.at < freshness { return .wait(obstacle: nil) }
        if let setback, now - setback.at < Self.demandPause { return .wait(obstacle: setback.failure) }
        return .send(isAutomatic: false, mayRetry: true)
    }
}
