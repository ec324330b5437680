import Feeds
import FoundationEssentials
import HackerNews
import NewsbellHTTP
import Text

package struct NewsAPIAccount: Sendable {
    let key: String?
    let requestsPerDay: Int
    /// The feeds that refresh by themselves, and so share the budget.
    let tabs: [Feed]

    package init(key: String?, requestsPerDay: Int, tabs: [Feed]) {
        self.key = key
        self.requestsPerDay = requestsPerDay
        self.tabs = tabs
    }
}

/// Answers a query from the stored reply when it can, and from the service when it must and may.
actor NewsAPIClient {
    struct Answer: Sendable {
        var body: String?
        var failure: Failure?
        var nextRefresh: Timestamp?
    }

    private static let searchFreshness: Timestamp = .hour
    private static let demandFreshness: Timestamp = .minute
    private static let firstRetry: Timestamp = 10 * .minute
    private static let attemptsPerRequest: Int = 3

    private let baseURL: String
    private let key: String?
    private let budget: RequestBudget
    private let transport: any HTTPTransport
    private let ledger: any RequestLedger
    private let clock: any WallClock
    private let retries: RetryPolicy
    /// Shared by tabs that ask the same, and finished even if they lose interest: the request is paid for.
    private var underWay: [NewsQuery: Task<Answer, Never>] = [:]
    private var lastFailures: [NewsQuery: Failure] = [:]

    init(
        baseURL: String, account: NewsAPIAccount, transport: any HTTPTransport, ledger: any RequestLedger,
        clock: any WallClock, retries: RetryPolicy
    ) {
        (self.baseURL, key, budget) = (baseURL, account.key, RequestBudget(perDay: account.requestsPerDay))
        (self.transport, self.ledger, self.clock, self.retries) = (transport, ledger, clock, retries)
    }

    /// Nil without a key.
    func requestsLeft() async -> Int? {
        key == nil ? nil : budget.left(after: await ledger.requests(now: clock.now), now: clock.now)
    }

    /// - Parameter rivals: The names of all queries that refresh by themselves.
    func answer(_ query: NewsQuery, urgency: PollRequest.Urgency, rivals: Set<String>) async -> Answer {
        guard let key else { return Answer(failure: .missingKey) }
        if let task = underWay[query] { return await task.value }
        let task = Task { await decide(query, key: key, urgency: urgency, rivals: rivals) }
        underWay[query] = task
        defer { underWay[query] = nil }
        return await task.value
    }

    private func decide(_ query: NewsQuery, key: String, urgency: PollRequest.Urgency, rivals: Set<String>) async
        -> Answer
    {
        var kept = await ledger.reply(to: query.name)
        let now = clock.now
        let spent = await ledger.requests(now: now)
        let (due, obstacle) = await outlook(for: query, kept: kept, key: key, rivals: rivals)
        let age = now - (kept?.at ?? -.infinity)
        let isAutomatic = urgency == .background || urgency == .onScreen
        // A tab with nothing to show may draw on the reserve, once.
        let isFirstLook =
            urgency == .onScreen && kept == nil && obstacle == .budgetSpent
            && !spent.contains { $0.query == query.name }
        let isNeeded =
            switch urgency {
            case .demanded: age >= Self.demandFreshness
            case .searched: age >= max(query.lifetime, Self.searchFreshness)
            case .background, .onScreen: isFirstLook || due.map { $0 <= now + 1 } == true
            }
        guard isNeeded else { return Answer(body: kept?.body, failure: isAutomatic ? obstacle : nil, nextRefresh: due) }

        var failure: Failure?
        do {
            let body = try await retries.run(isPassing: \.isPassing) { () throws(Failure) in
                try await attempt(query, key: key, isAutomatic: isAutomatic && !isFirstLook)
            }
            let reply = KeptReply(at: clock.now, body: body)
            await ledger.keep(reply, for: query.name)
            await ledger.keep(KeptReply(at: now, body: ""), for: Refusal.query)
            kept = reply
        } catch {
            failure = error
            if let refusal = Refusal(error, spent: budget.recent(spent, now: now), now: now) {
                await ledger.keep(refusal.kept(key: key, now: now), for: Refusal.query)
            }
        }
        if rivals.contains(query.name) { lastFailures[query] = failure }
        let nextRefresh = await outlook(for: query, kept: kept, key: key, rivals: rivals).due
        return Answer(body: kept?.body, failure: failure, nextRefresh: nextRefresh)
    }

    /// When the query may next be sent unasked, and what keeps it from being fresh until then.
    private func outlook(
        for query: NewsQuery, kept: KeptReply?, key: String, rivals: Set<String>
    ) async -> (due: Timestamp?, obstacle: Failure?) {
        let now = clock.now
        let spent = await ledger.requests(now: now)
        let period = budget.period(for: rivals.union([query.name]), after: spent, now: now)
        var due = kept.map { min($0.at, now) + period } ?? now
        if let refusal = Refusal(kept: await ledger.reply(to: Refusal.query), key: key, now: now) {
            return (refusal.until.isFinite ? max(due, refusal.until) : nil, refusal.failure)
        }
        var obstacle: Failure?
        // Attempts that brought no reply have failed, or are under way in another pane.
        let fruitless = spent.filter { $0.query == query.name && $0.at > kept?.at ?? 0 }
        if let last = fruitless.last {
            let isRepeated = fruitless.count > Self.attemptsPerRequest || lastFailures[query]?.isOutage == false
            due = max(due, last.at + (isRepeated ? Timestamp(Self.attemptsPerRequest) * period : Self.firstRetry))
            obstacle =
                lastFailures[query] ?? (kept == nil ? .unreachable("no reply to the last request; r asks again") : nil)
        }
        guard let allowed = budget.nextAutomatic(after: spent, now: now) else {
            return (nil, kept == nil ? .budgetSpent : obstacle)
        }
        return (max(due, allowed), obstacle ?? (allowed > now && due <= now ? .budgetSpent : nil))
    }

    private func attempt(_ query: NewsQuery, key: String, isAutomatic: Bool) async throws(Failure) -> String {
        let now = clock.now
        let isPaid = await ledger.spend(SpentRequest(at: now, query: query.name, isAutomatic: isAutomatic)) {
            [budget] spent in
            budget.allows(automatic: isAutomatic, after: spent, now: now)
        }
        guard isPaid else { throw .budgetSpent }
        var request = query.request(base: baseURL)
        (request.headers["X-Api-Key"], request.followsRedirects, request.sizeLimit) = (key, false, 2 << 20)
        let response: HTTPResponse
        do { response = try await transport.send(request) } catch { throw Failure(HackerNewsError(error)) }

        let reply = response.body.decodedJSON(as: LenientObject.self)
        if let code: String = reply?["code"] {
            let message = (reply?["message"] as String?)?.replacing(key, with: "…").cleanedLine.limited(to: 300)
            throw .refused(code: code.replacing(key, with: "…").asName ?? "", message: message)
        }
        guard response.status == 200 else { throw .status(response.status) }
        guard (reply?[query.field] as [LenientObject]?) != nil else { throw .invalidReply("not the expected JSON") }
        return String(decoding: response.body, as: UTF8.self)
    }
}

extension Failure {
    fileprivate var isPassing: Bool {
        switch self {
        case .unreachable, .invalidReply, .refused("unexpectedError", _): true
        case .status(let status): status >= 500
        default: false
        }
    }
}
