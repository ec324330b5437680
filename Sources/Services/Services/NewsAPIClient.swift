import Feeds
import FoundationEssentials
import HackerNews
import NewsbellHTTP
import Text

/// Answers a query from the stored reply when it can, and from the service when it must and may.
actor NewsAPIClient {
    struct Answer: Sendable {
        var body: String?
        var failure: Failure?
        var nextRefresh: Timestamp?
    }

    private let baseURL: String
    private let key: String?
    private let budget: RequestBudget
    private let transport: any HTTPTransport
    private let ledger: any RequestLedger
    private let clock: any WallClock
    private let retries: RetryPolicy
    /// Shared by tabs that ask the same, and finished even if they lose interest: the request is paid for.
    private var underWay: [NewsQuery: Task<Answer, Never>] = [:]
    private var setbacks: [NewsQuery: QueryHistory.Setback] = [:]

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
        let before = await history(of: query, key: key, rivals: rivals)
        switch before.verdict(urgency: urgency) {
        case .wait(let obstacle):
            return Answer(body: before.kept?.body, failure: obstacle, nextRefresh: before.outlook.due)
        case .send(let isAutomatic, let mayRetry):
            let result = await fetch(query, key: key, isAutomatic: isAutomatic, retries: mayRetry ? retries : .never)
            await record(result, of: query, key: key, before: before)
            let after = await history(of: query, key: key, rivals: rivals)
            return Answer(
                body: (try? result.get()) ?? after.kept?.body, failure: after.setback?.failure,
                nextRefresh: after.outlook.due)
        }
    }

    private func history(of query: NewsQuery, key: String, rivals: Set<String>) async -> QueryHistory {
        let (kept, refusal) = (await ledger.reply(to: query.name), await ledger.reply(to: Refusal.query))
        let now = clock.now
        return QueryHistory(
            query: query, rivals: rivals, budget: budget, now: now, spent: await ledger.requests(now: now), kept: kept,
            refusal: Refusal(kept: refusal, key: key, now: now), lastRefusedAt: refusal?.at, setback: setbacks[query])
    }

    private func record(_ result: Result<String, Failure>, of query: NewsQuery, key: String, before: QueryHistory) async
    {
        let now = clock.now
        setbacks = setbacks.filter { $0.key != query && $0.value.at > now - .day }
        switch result {
        case .success(let body):
            await ledger.keep(KeptReply(at: now, body: body), for: query.name)
            if let time = before.lastRefusedAt { await ledger.keep(KeptReply(at: time, body: ""), for: Refusal.query) }
        case .failure(let failure):
            setbacks[query] = QueryHistory.Setback(failure: failure, at: now)
            guard let refusal = Refusal(failure, spent: budget.recent(before.spent, now: now), now: now) else { return }
            await ledger.keep(refusal.kept(key: key, now: now), for: Refusal.query)
        }
    }

    private func fetch(_ query: NewsQuery, key: String, isAutomatic: Bool, retries: RetryPolicy) async -> Result<
        String, Failure
    > {
        do {
            return .success(
                try await retries.run(retryingIf: \.isPassing) { () throws(Failure) in
                    try await attempt(query, key: key, isAutomatic: isAutomatic)
                })
        } catch {
            return .failure(error)
        }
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
        do { response = try await transport.send(request) } catch { throw Failure(error) }

        let reply = try? response.body.decodeJSON(as: LenientObject.self)
        if let code: String = reply?.text("code") {
            let message = reply?.text("message")?.replacing(key, with: "…").cleanedLine.limited(to: 300)
            throw .refused(code: code.replacing(key, with: "…").asName ?? "", message: message)
        }
        guard response.status == 200 else { throw .status(response.status) }
        guard reply?.objects(query.field) != nil else { throw .invalidReply("not the expected JSON") }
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
