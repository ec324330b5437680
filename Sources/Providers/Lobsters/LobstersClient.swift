import FoundationEssentials
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Asks Lobsters as little as possible. Processes share their lists, their count of requests and any pause through the
/// library. A failed request is not retried here.
struct LobstersClient: Sendable {
    struct Order: Sendable {
        let path: String
        var query: [(name: String, value: String)] = []
        let share: RequestLimits.Share
        /// A cached reply that is younger than this is used.
        let maximumAge: Seconds
        /// If false, the reply is cached only in memory. On disk, a thread or a link would outlast `forget`.
        var isShared: Bool = true

        /// The request's name in the library, which does not tell what was asked for.
        fileprivate var key: String { "lobsters " + StableHash(of: path, query.first?.value).text }
    }

    private static let pauseKey: String = "lobsters pause"
    /// A request that would wait longer for the rate limit fails.
    private static let longestWait: Seconds = 70
    /// A preview fails sooner, so that its pane says why it is empty.
    private static let longestPreviewWait: Seconds = 3
    /// A reply that expires this soon is waited out. Otherwise a poll that comes a moment early would skip a period.
    private static let nearExpiry: Seconds = 2
    /// How long to wait for another process that is fetching the same list.
    private static let sharedRequestWait: Seconds = 1

    private let context: ServiceContext
    private let unshared: RecentValues<String, CachedReply> = RecentValues(capacity: 30)

    init(context: ServiceContext) {
        self.context = context
    }

    private var library: Library { context.library }
    private var now: ClockReading { context.clock.now }

    /// `read` returns nil for a reply of the wrong shape, which is then not cached.
    func fetch<Fields: Decodable, Value>(_ order: Order, read: (Fields) -> Value?) async -> Result<Value, Failure> {
        do {
            let cached = try await cachedReplyOrTurn(for: order)
            let reply = if let cached { cached } else { try await send(order) }
            guard let value = (try? Data(reply.body.utf8).decodeJSON(as: Fields.self)).flatMap(read) else {
                return .failure(Failure(.unexpectedJSON))
            }
            if cached == nil { await keep(reply, for: order) }
            return .success(value)
        } catch {
            return .failure(error)
        }
    }

    /// Returns a fresh reply, or nil once a request has been counted and must be sent.
    private func cachedReplyOrTurn(for order: Order) async throws(Failure) -> CachedReply? {
        while !Task.isCancelled {
            var earliest = now.wallTime
            if let reply = await cachedReply(for: order), now.isRecent(reply.at, within: order.maximumAge) {
                earliest = reply.at + order.maximumAge
                guard earliest - now.wallTime < Self.nearExpiry else { return reply }
            }
            try await checkPause()

            let spent = await library.requests(to: .lobsters, now: now.wallTime)
            earliest = max(earliest, Self.earliestRequest(for: order, after: spent, now: now.wallTime))
            guard earliest - now.wallTime <= (order.share == .preview ? Self.longestPreviewWait : Self.longestWait)
            else {
                throw .rationed(until: now.instant(at: earliest))
            }
            if earliest > now.wallTime {
                await context.clock.sleep(until: now.instant(at: earliest) + 0.01)
            } else if await count(order) {
                return nil
            }
        }
        throw Failure(.cancelled)
    }

    /// Records the request. False if another request has meanwhile used up the limit.
    private func count(_ order: Order) async -> Bool {
        let request = SpentRequest(
            service: .lobsters, at: now.wallTime, query: order.key, isAutomatic: order.maximumAge > 0)
        return await library.spend(request) {
            Self.earliestRequest(for: order, after: $0, now: request.at) <= request.at
        }
    }

    private static func earliestRequest(for order: Order, after spent: [SpentRequest], now: Timestamp) -> Timestamp {
        // Requests that seem to lie in the future were made before the clock was set back.
        let past = spent.filter { $0.at < now + sharedRequestWait }
        let same = order.isShared && order.maximumAge > 0 ? past.last { $0.query == order.key } : nil
        return max(
            RequestLimits.earliestRequest(after: past.map(\.at), share: order.share),
            same.map { $0.at + sharedRequestWait } ?? 0)
    }

    private func checkPause() async throws(Failure) {
        guard let pause = await library.reply(to: Self.pauseKey), let end = Timestamp(pause.body),
            now.isRecent(pause.at, within: end - pause.at)
        else { return }
        throw .paused(status: 429, until: now.instant(at: end))
    }

    private func send(_ order: Order) async throws(Failure) -> CachedReply {
        let sentAt = now.wallTime
        let request = HTTPRequest(base: context.address(of: .lobsters), path: order.path, query: order.query)
        do throws(HTTPError) {
            let client = JSONClient(transport: context.transport, retries: .never)
            let reply = try await client.get(request) { String(decoding: $0, as: UTF8.self) }
            return CachedReply(at: sentAt, body: reply.value ?? "")
        } catch {
            if case .paused(let pause) = error, pause.status == 429 {
                let note = CachedReply(at: now.wallTime, body: String(now.wallTime(at: pause.end)))
                await library.keep(note, for: Self.pauseKey)
            }
            throw Failure(error)
        }
    }

    private func cachedReply(for order: Order) async -> CachedReply? {
        guard order.maximumAge > 0 else { return nil }
        return order.isShared ? await library.reply(to: order.key) : unshared[order.key]
    }

    /// A list that only a command has asked for is not written to the disk.
    private func keep(_ reply: CachedReply, for order: Order) async {
        if !order.isShared {
            unshared.keep(reply, for: order.key)
        } else if order.maximumAge > 0 {
            await library.keep(reply, for: order.key)
        }
    }
}
