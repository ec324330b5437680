import FoundationEssentials
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Answers a query from the stored reply if possible, and otherwise from the service if the budget allows.
actor NewsAPIClient {
    struct Order: Sendable {
        let query: NewsQuery
        let urgency: PollRequest.Urgency
        let account: NewsAPIAccount
        /// The names of all queries that refresh automatically, and so share the budget.
        let autoRefreshedQueries: Set<String>
    }

    struct Answer: Sendable {
        /// The latest good reply, however old.
        var body: String?
        var error: NewsAPIError?
        var nextRefresh: Timestamp?
    }

    private let context: ServiceContext
    /// Requests in flight, shared by tabs with the same query. None is cancelled, since its budget is already spent.
    private var underWay: [NewsQuery: Task<Answer, Never>] = [:]
    private var lastFailures: [NewsQuery: QueryPlanner.LastFailure] = [:]

    init(context: ServiceContext) {
        self.context = context
    }

    private var library: Library { context.library }
    private var now: Timestamp { context.clock.now.wallTime }

    func requestsLeft(of account: NewsAPIAccount) async -> Int {
        account.budget.left(after: await library.requests(to: .newsAPI, now: now), now: now)
    }

    func answer(_ order: Order) async -> Answer {
        if let task = underWay[order.query] {
            return await task.value
        }
        let task = Task(executorPreference: Worker.news) { await self.decide(order) }
        underWay[order.query] = task
        defer { underWay[order.query] = nil }
        return await task.value
    }

    private func decide(_ order: Order) async -> Answer {
        let before = await planner(for: order)
        switch before.decision(urgency: order.urgency) {
        case .wait(let obstacle):
            return Answer(body: before.kept?.body, error: obstacle, nextRefresh: before.outlook.due)
        case .send(let isAutomatic, let mayRetry):
            var body: String?
            do {
                body = try await fetch(order, isAutomatic: isAutomatic, retries: mayRetry ? context.retries : .never)
                await noteSuccess(of: order, body: body ?? "", before: before)
            } catch {
                await noteFailure(of: order, error, before: before)
            }
            let after = await planner(for: order)
            return Answer(
                body: body ?? after.kept?.body, error: after.lastFailure?.error, nextRefresh: after.outlook.due)
        }
    }

    private func planner(for order: Order) async -> QueryPlanner {
        let kept = await library.reply(to: order.query.name)
        let keptRefusal = await library.reply(to: StandingRefusal.cacheKey)
        let spent = await library.requests(to: .newsAPI, now: now)
        return QueryPlanner(
            query: order.query, autoRefreshedQueries: order.autoRefreshedQueries, budget: order.account.budget,
            now: context.clock.now,
            spent: spent, kept: kept, refusal: StandingRefusal(kept: keptRefusal, key: order.account.key, now: now),
            lastRefusedAt: keptRefusal?.at, lastFailure: lastFailures[order.query])
    }

    private func noteSuccess(of order: Order, body: String, before: QueryPlanner) async {
        lastFailures[order.query] = nil
        await library.keep(CachedReply(at: now, body: body), for: order.query.name)
        if let refusedAt = before.lastRefusedAt {
            // Clear the refusal but keep its time, which accounts for the requests made before it.
            await library.keep(CachedReply(at: refusedAt, body: ""), for: StandingRefusal.cacheKey)
        }
    }

    private func noteFailure(of order: Order, _ error: NewsAPIError, before: QueryPlanner) async {
        lastFailures = lastFailures.filter { context.clock.now.isRecent($0.value.at, within: .day) }
        lastFailures[order.query] = QueryPlanner.LastFailure(error: error, at: now)
        let recentRequests = order.account.budget.recent(before.spent, now: now)
        if let refusal = StandingRefusal(error, recentRequests: recentRequests, now: now) {
            await library.keep(refusal.kept(key: order.account.key, now: now), for: StandingRefusal.cacheKey)
        }
    }

    private func fetch(_ order: Order, isAutomatic: Bool, retries: RetryPolicy) async throws(NewsAPIError) -> String {
        try await retries.run(retryingIf: \.isTemporary) { () throws(NewsAPIError) in
            try await pay(for: order, isAutomatic: isAutomatic)
            return try await send(order.query, key: order.account.key)
        }
    }

    private func pay(for order: Order, isAutomatic: Bool) async throws(NewsAPIError) {
        let request = SpentRequest(service: .newsAPI, at: now, query: order.query.name, isAutomatic: isAutomatic)
        let isPaid = await library.spend(request) { spent in
            order.account.budget.allows(automatic: isAutomatic, after: spent, now: request.at)
        }
        guard isPaid else { throw .budgetSpent }
    }

    private func send(_ query: NewsQuery, key: String) async throws(NewsAPIError) -> String {
        var request = query.request(base: context.address(of: .newsAPI))
        request.headers["X-Api-Key"] = key
        request.followsRedirects = false
        request.sizeLimit = 2 << 20
        request.priority = .essential
        let response: HTTPResponse
        do {
            response = try await context.transport.send(request)
        } catch {
            throw .transport(error)
        }

        let reply = try? response.body.decodeJSON(as: LenientObject.self)
        if let code = reply?.text("code") {
            // The service's error may quote the API key, so mask the key.
            let name = code.replacing(key, with: "…").asName ?? ""
            let message = reply?.text("message")?.replacing(key, with: "…").cleanedLine.limited(to: 300)
            throw .refused(RefusalCode(name: name), message: message)
        }
        if let pause = response.pause { throw .transport(.paused(pause)) }
        guard response.status == 200 else { throw .transport(.status(response.status)) }
        guard reply?.objects(query.listField) != nil else { throw .transport(.unexpectedJSON) }
        return String(decoding: response.body, as: UTF8.self)
    }
}
