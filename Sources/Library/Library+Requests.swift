import NewsbellModel
import NewsbellPlatform

/// A request that counts against a budget or a rate limit.
package struct SpentRequest: Equatable, Sendable {
    package let service: ServiceID
    package let at: Timestamp
    package let query: String
    package let isAutomatic: Bool

    package init(service: ServiceID, at: Timestamp, query: String, isAutomatic: Bool) {
        self.service = service
        self.at = at
        self.query = query
        self.isAutomatic = isAutomatic
    }
}

/// A reply that processes share, to save requests.
package struct CachedReply: Equatable, Sendable {
    package let at: Timestamp
    package let body: String

    package init(at: Timestamp, body: String) {
        self.at = at
        self.body = body
    }
}

extension Library {
    /// All processes' requests to a service in the last day, oldest first.
    package func requests(to service: ServiceID, now: Timestamp) async -> [SpentRequest] {
        await perform { $0.requests.requests(to: service, now: now) }
    }

    /// Records the request if `isAllowed` says so, given the last day's. Both happen in one transaction.
    package func spend(_ request: SpentRequest, if isAllowed: @escaping @Sendable ([SpentRequest]) -> Bool) async
        -> Bool
    {
        await perform { $0.requests.spend(request, if: isAllowed) }
    }

    package func reply(to query: String) async -> CachedReply? {
        await perform { $0.requests.reply(to: query) }
    }

    package func keep(_ reply: CachedReply, for query: String) async {
        await perform { $0.requests.keep(reply, for: query) }
    }
}

/// The counted requests and the shared replies. What the disk does not take is held in memory, so that the budget
/// still holds for this run.
final class RequestAccount {
    private static let unwrittenReplyLimit: Int = 32

    private let file: LibraryFile
    private let cache: Cache
    private var unwrittenRequests: [SpentRequest] = []
    private var unwrittenReplies: [String: CachedReply] = [:]

    init(file: LibraryFile, cache: Cache) {
        self.file = file
        self.cache = cache
    }

    func requests(to service: ServiceID, now: Timestamp) -> [SpentRequest] {
        (try? file.read { try requests(to: service, in: $0, now: now) }) ?? unwritten(to: service, now: now)
    }

    func spend(_ request: SpentRequest, if isAllowed: ([SpentRequest]) -> Bool) -> Bool {
        unwrittenRequests.removeAll { $0.at <= request.at - .day }
        do {
            return try file.write { database in
                guard try isAllowed(requests(to: request.service, in: database, now: request.at)) else { return false }
                try database.run(
                    "INSERT INTO requests VALUES (:at, :query, :automatic, :service)",
                    [
                        "at": request.at, "query": request.query, "automatic": request.isAutomatic,
                        "service": request.service.name,
                    ])
                return true
            }
        } catch {
            guard isAllowed(requests(to: request.service, now: request.at)) else { return false }
            unwrittenRequests.append(request)
            return true
        }
    }

    func reply(to query: String) -> CachedReply? {
        unwrittenReplies[query] ?? cache.read { try $0.reply(to: query) }
    }

    func keep(_ reply: CachedReply, for query: String) {
        if unwrittenReplies.count >= Self.unwrittenReplyLimit {
            unwrittenReplies = [:]
        }
        unwrittenReplies[query] = cache.write { try $0.write(reply, for: query) } ? nil : reply
    }

    private func unwritten(to service: ServiceID, now: Timestamp) -> [SpentRequest] {
        unwrittenRequests.filter { $0.service == service && $0.at > now - .day }
    }

    private func requests(to service: ServiceID, in database: Database, now: Timestamp) throws -> [SpentRequest] {
        let query = "SELECT * FROM requests WHERE service = :service AND at > :start"
        let written = try database.rows(query, ["service": service.name, "start": now - .day]) { row in
            SpentRequest(
                service: service, at: row.real("at") ?? 0, query: row.text("query") ?? "",
                isAutomatic: row.flag("automatic"))
        }
        return (written + unwritten(to: service, now: now)).sorted { $0.at < $1.at }
    }
}
