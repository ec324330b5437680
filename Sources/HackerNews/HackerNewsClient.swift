import FoundationEssentials
import NewsbellHTTP

/// Reads Hacker News. Copies of a client share their connections.
///
/// Every request has a deadline and a size limit, verifies TLS, ends when its task is cancelled, and is
/// retried twice after a failure that may pass.
public struct HackerNewsClient: Sendable {
    /// The address of the real service.
    public static let defaultBaseURL: String = "https://hacker-news.firebaseio.com/v0/"

    private static let longestList: Int = 10_000

    private let baseURL: String
    private let deadline: Duration
    private let service: JSONService

    /// - Parameters:
    ///   - baseURL: The address that paths such as `topstories.json` are added to.
    ///   - deadline: How long one attempt may take.
    public init(baseURL: String = defaultBaseURL, deadline: Duration = .seconds(10)) {
        self.init(
            baseURL: baseURL, deadline: deadline, service: JSONService(transport: CurlTransport(), retries: .standard))
    }

    package init(baseURL: String, deadline: Duration = .seconds(10), service: JSONService) {
        self.baseURL = baseURL
        self.deadline = deadline
        self.service = service
    }

    /// A story or any other item, dead and deleted ones too; nil if the service does not know the id (yet).
    public func item(_ id: Int) async throws(HackerNewsError) -> HackerNewsItem? {
        try await item(id, unless: nil)?.value
    }

    /// The ids of a list, each once, in the service's order.
    public func ids(of list: HackerNewsList) async throws(HackerNewsError) -> [Int] {
        try await ids(of: list, unless: nil)?.value ?? []
    }

    // The calls below give nil while `etag` still holds.

    package func item(_ id: Int, unless etag: String?) async throws(HackerNewsError) -> Tagged<HackerNewsItem?>? {
        try await service.get(request("item/\(id).json", etag: etag)) { body in
            guard let reply = body.decodedJSON(as: LenientObject?.self) else { return nil }
            guard let fields = reply else { return .some(nil) }
            return HackerNewsItem(fields).flatMap { $0.id == id ? .some($0) : nil }
        }
    }

    package func ids(of list: HackerNewsList, unless etag: String?) async throws(HackerNewsError) -> Tagged<[Int]>? {
        // Firebase keeps no empty arrays: an empty list reads as null.
        let reply = try await service.get(request(list.path, etag: etag)) { body in
            body.decodedJSON(as: [Int?]?.self).map { $0 ?? [] }
        }
        guard let reply else { return nil }
        guard reply.value.count <= Self.longestList else {
            throw .invalidReply(reason: "a list of more than \(Self.longestList) ids")
        }
        var seen: Set<Int> = []
        return Tagged(value: reply.value.compactMap { $0 }.filter { seen.insert($0).inserted }, etag: reply.etag)
    }

    package func changedIDs(unless etag: String?) async throws(HackerNewsError) -> Tagged<[Int]>? {
        try await service.get(request("updates.json", etag: etag)) { body in
            body.decodedJSON(as: LenientObject.self).map { $0["items"] ?? [] }
        }
    }

    /// Opens a connection for later requests to reuse, by asking for the smallest thing there is.
    package func connect() async {
        _ = try? await service.transport.send(request("maxitem.json", etag: nil))
    }

    /// The names of the events on a list's stream.
    package func events(of list: HackerNewsList) -> AsyncStream<String> {
        service.transport.events(HTTPRequest(base: baseURL, path: list.path))
    }

    private func request(_ path: String, etag: String?) -> HTTPRequest {
        var request = HTTPRequest(base: baseURL, path: path, headers: ["X-Firebase-ETag": "true"])
        request.headers["If-None-Match"] = etag
        request.deadline = deadline
        return request
    }
}
