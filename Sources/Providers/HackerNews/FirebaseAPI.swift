import FoundationEssentials
import NewsbellHTTP
import NewsbellText

/// The service's requests, with the ETags, streams and detailed errors that the reader needs and the public
/// client leaves out.
package struct FirebaseAPI: Sendable {
    package static let longestList: Int = 10_000

    private let baseURL: String
    private let deadline: Duration
    private var client: JSONClient

    package init(baseURL: String, deadline: Duration = .seconds(10), client: JSONClient) {
        self.baseURL = baseURL
        self.deadline = deadline
        self.client = client
    }

    package var withoutRetries: FirebaseAPI {
        var api = self
        api.client.retries = .never
        return api
    }

    /// The value is nil for an id that the service does not know.
    package func item(
        _ id: Int, unless etag: String?, priority: HTTPRequest.Priority
    ) async throws(HTTPError) -> ConditionalReply<HackerNewsItem?> {
        try await client.get(request("item/\(id).json", etag: etag, priority: priority)) { body throws(HTTPError) in
            guard let fields = try body.decodeJSON(as: LenientObject?.self) else { return nil }
            guard let item = HackerNewsItem(fields), item.id == id else { throw .unexpectedJSON }
            return item
        }
    }

    package func ids(of list: HackerNewsList, unless etag: String?) async throws(HTTPError) -> ConditionalReply<[Int]> {
        try await client.get(request(list.path, etag: etag)) { body throws(HTTPError) in
            // Plain numbers decode several times faster. But a list can have gaps, and an empty one reads as null.
            let plainEntries: [Int?]? = try? body.decodeJSON(as: [Int].self)
            let entries: [Int?]
            if let plainEntries {
                entries = plainEntries
            } else {
                entries = try body.decodeJSON(as: [Int?]?.self) ?? []
            }
            guard entries.count <= Self.longestList else {
                throw .unusable("a list of more than \(Self.longestList) ids")
            }
            return entries.compactMap { $0 }.withoutRepeats
        }
    }

    /// The service gives no ETag together with a query.
    package func firstIDs(_ count: Int, of list: HackerNewsList) async throws(HTTPError) -> [Int] {
        var request = HTTPRequest(
            base: baseURL, path: list.path, query: [("orderBy", "\"$key\""), ("limitToFirst", String(count))])
        request.priority = .essential
        let reply = try await client.get(request) { body throws(HTTPError) in try body.decodeJSON(as: [Int]?.self) ?? []
        }
        return reply.value?.withoutRepeats ?? []
    }

    /// The value is nil for a name that the service does not know.
    package func user(named name: String, unless etag: String?) async throws(HTTPError) -> ConditionalReply<
        HackerNewsUser?
    > {
        var request = request("user/\(name).json", etag: etag)
        request.sizeLimit = 8 << 20
        return try await client.get(request) { body throws(HTTPError) in
            guard let fields = try body.decodeJSON(as: LenientObject?.self) else { return nil }
            guard fields.text("id") != nil else { throw .unexpectedJSON }
            return HackerNewsUser(fields)
        }
    }

    package func changedIDs(unless etag: String?) async throws(HTTPError) -> ConditionalReply<[Int]> {
        try await client.get(request("updates.json", etag: etag)) { body throws(HTTPError) in
            try body.decodeJSON(as: LenientObject.self).numbers("items") ?? []
        }
    }

    package func highestID() async throws(HTTPError) -> ConditionalReply<Int> {
        try await client.get(request("maxitem.json", etag: nil)) { body throws(HTTPError) in
            try body.decodeJSON(as: Int.self)
        }
    }

    package func events(of list: HackerNewsList) -> AsyncStream<ServerEvent> {
        events(at: list.path)
    }

    package func eventsOfChangedIDs() -> AsyncStream<ServerEvent> {
        events(at: "updates.json")
    }

    private func events(at path: String) -> AsyncStream<ServerEvent> {
        var request = HTTPRequest(base: baseURL, path: path)
        request.priority = .essential
        return client.transport.events(request)
    }

    package func dropConnections() {
        client.transport.dropConnections(to: baseURL)
    }

    private func request(_ path: String, etag: String?, priority: HTTPRequest.Priority = .essential) -> HTTPRequest {
        var request = HTTPRequest(base: baseURL, path: path)
        request.headers["X-Firebase-ETag"] = "true"
        request.headers["If-None-Match"] = etag
        request.deadline = deadline
        request.priority = priority
        return request
    }
}
