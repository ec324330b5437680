import Foundation
import NewsbellHTTP
import NewsbellPlatform

/// Invented versions of the three services, as a transport or behind `LoopbackServer`.
final class FakeServices: HTTPTransport {
    typealias Fields = [String: any Sendable]
    typealias Fault = @Sendable (HTTPRequest) throws(HTTPError) -> HTTPResponse?

    struct State {
        var items: [Int: Fields] = [:]
        var lists: [String: [Int]] = [:]
        var updates: [Int] = []
        /// By category; searches and publishers get `everything`.
        var articles: [String: [Fields]] = [:]
        /// Pages and feeds, by their address. Behind `LoopbackServer`, that is their path.
        var documents: [String: HTTPResponse] = [:]
        var fault: Fault?
        var delay: @Sendable (String) -> Seconds = { _ in 0 }
        /// The search service knows of no later item.
        var indexedUpTo = Int.max
        var allowsStreams = false
        var streams: [UUID: HTTPRequest] = [:]
        var silentStreams: Set<UUID> = []
        /// When set, connections that are open answer nothing until they are dropped.
        var hasDeadConnections = false
        /// The times for which the client has been told to wait.
        var pauses: [Range<Instant>] = []
        var log: [(instant: Instant, request: HTTPRequest)] = []
    }

    let state = Locked(State())
    private let clock: any TimeSource

    /// Starts with stories 1 to `count`: newest first in `new`, oldest first in `top`.
    init(clock: any TimeSource, stories count: Int = 3) {
        self.clock = clock
        for id in stride(from: 1, through: count, by: 1) {
            put(id, ["title": "Story \(id)", "time": Int(clock.now.wallTime) - 600])
        }
        self["new"] = Array(stride(from: count, through: 1, by: -1))
        self["top"] = self["new"].reversed()
    }

    subscript(list: String) -> [Int] {
        get { state.withLock { $0.lists[list] ?? [] } }
        set { state.withLock { $0.lists[list] = newValue } }
    }

    var fault: Fault? {
        get { state.withLock { $0.fault } }
        set { state.withLock { $0.fault = newValue } }
    }

    func fail(_ pattern: String = "/", status: Int = 500, body: String = "") {
        fault = { $0.url.contains(pattern) ? HTTPResponse(status: status, body: Data(body.utf8)) : nil }
    }

    func publish(
        _ url: String, _ body: Data, type: String = "text/html", status: Int = 200, headers: [String: String] = [:]
    ) {
        let fields = HTTPHeaders(headers.merging(["Content-Type": type]) { own, _ in own })
        state.withLock { $0.documents[url] = HTTPResponse(status: status, body: body, headers: fields) }
    }

    /// Answers 429, and asks for a pause of that many seconds.
    func limitRate(for seconds: Int, except spared: String = "none") {
        fault = {
            $0.url.contains(spared)
                ? nil : HTTPResponse(status: 429, headers: HTTPHeaders(["Retry-After": "\(seconds)"]))
        }
    }

    /// Silences every open connection, as a move to another network does.
    func changeNetwork() {
        state.withLock { state in
            state.hasDeadConnections = true
            state.silentStreams = Set(state.streams.keys)
        }
    }

    var openStreamCount: Int { state.withLock { $0.streams.count } }

    func put(_ id: Int, _ fields: Fields, announced: Bool = false) {
        state.withLock { state in
            let story: Fields = [
                "id": id, "type": "story", "by": "poster", "time": Int(clock.now.wallTime), "score": 1,
                "url": "https://example.com/\(id)",
            ]
            state.items[id, default: story].merge(fields) { $1 }
            if announced { state.updates = [id] + state.updates.prefix(29) }
        }
    }

    @discardableResult
    func post(_ title: String, _ fields: Fields = [:], to lists: [String] = ["new"]) -> Int {
        let id = nextID
        put(id, fields.merging(["title": title]) { $1 })
        for list in lists { self[list].insert(id, at: 0) }
        return id
    }

    /// Adds a comment as the last reply to `parent`.
    @discardableResult
    func reply(to parent: Int, _ text: String, _ fields: Fields = [:], announced: Bool = false) -> Int {
        let id = nextID
        put(id, fields.merging(["type": "comment", "parent": parent, "text": text]) { $1 }, announced: announced)
        put(parent, ["kids": state.withLock { $0.items[parent]?["kids"] as? [Int] ?? [] } + [id]], announced: announced)
        return id
    }

    var nextID: Int { state.withLock { ($0.items.keys.max() ?? 0) + 1 } }

    func requests(_ pattern: String = "/") -> [HTTPRequest] {
        state.withLock { $0.log.map(\.request).filter { $0.url.contains(pattern) } }
    }

    func forgetRequests() { state.withLock { $0.log = [] } }

    func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        if request.receiver != nil { return try await stream(request) }
        if state.withLock({ $0.hasDeadConnections }) {
            await clock.sleep(until: clock.now.instant + request.deadline / .seconds(1))
            throw .timedOut("timed out")
        }
        let response = try answer(request)
        if case let delay = state.withLock({ $0.delay })(request.url), delay > 0 {
            await clock.sleep(until: clock.now.instant + delay)
        }
        if let seconds = response.headers["Retry-After"].flatMap(Seconds.init), seconds > 0, !Task.isCancelled {
            let now = clock.now.instant
            state.withLock { $0.pauses.append(now..<now + seconds) }
        }
        return response
    }

    func dropConnections(to url: String) {
        state.withLock { $0.hasDeadConnections = false }
    }

    private func stream(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        let id = UUID()
        let isOpen = state.withLock { state in
            state.log.append((clock.now.instant, HTTPRequest(url: "stream")))
            if state.allowsStreams { state.streams[id] = request }
            return state.allowsStreams
        }
        guard isOpen else { return HTTPResponse(status: 404) }
        try? await Task.sleep(for: .seconds(3600))
        state.withLock { $0.streams[id] = nil }
        throw .cancelled
    }

    func emit(_ event: String, data: String = "null", to pattern: String = "/") {
        let requests = state.withLock { state in state.streams.filter { !state.silentStreams.contains($0.key) }.values }
        for receiver in requests.filter({ $0.url.contains(pattern) }).compactMap(\.receiver) {
            Array("event: \(event)\ndata: \(data)\n\n".utf8).withUnsafeBytes(receiver)
        }
    }

    func answer(_ request: HTTPRequest) throws(HTTPError) -> HTTPResponse {
        state.withLock { $0.log.append((clock.now.instant, request)) }
        if let response = try fault?(request) { return response }
        if let document = state.withLock({ $0.documents[request.url] }) { return document }
        let value = state.withLock { Self.value(at: URLComponents(string: request.url), in: $0) }
        let body =
            (try? JSONSerialization.data(withJSONObject: value, options: [.fragmentsAllowed, .sortedKeys])) ?? Data()
        let etag = String(String(decoding: body, as: UTF8.self).hashValue)
        return request.headers["If-None-Match"] == etag
            ? HTTPResponse(status: 304) : HTTPResponse(status: 200, body: body, headers: HTTPHeaders(["ETag": etag]))
    }

    private static func value(at address: URLComponents?, in state: State) -> Any {
        let name = String(address?.path.split(separator: "/").last?.prefix { $0 != "." } ?? "")
        let query = Dictionary(uniqueKeysWithValues: (address?.queryItems ?? []).map { ($0.name, $0.value ?? "") })
        switch name {
        case _ where address?.path.contains("/user/") == true:
            let submitted = state.items.filter { $0.value["by"] as? String == name }.keys.sorted(by: >)
            let profile: Fields = [
                "id": name, "karma": 321, "created": 1_400_000_000, "about": "I mend <i>clocks</i>.",
            ]
            return submitted.isEmpty ? NSNull() : profile.merging(["submitted": submitted]) { $1 }
        case "maxitem": return state.items.keys.max() ?? 0
        case "updates": return ["items": state.updates]
        case "top-headlines", "everything":
            return ["status": "ok", "articles": state.articles[query["category"] ?? name] ?? []]
        case "sources":
            let gazette = [
                "id": "gazette", "name": "The Gazette", "country": "us", "category": "general", "language": "en",
                "url": "https://gazette.example", "description": "News of the harbour and the hills behind it.",
            ]
            return ["status": "ok", "sources": [gazette, ["id": "bare", "name": "The Bare", "country": "gb"]]]
        case "search", "search_by_date":
            return FakeSearch(items: state.items.filter { $0.key <= state.indexedUpTo }).answer(
                query, byDate: name != "search")
        case _ where name.hasSuffix("stories"):
            return Array((state.lists[String(name.dropLast(7))] ?? []).prefix(Int(query["limitToFirst"] ?? "") ?? .max))
        default: return Int(name).flatMap { state.items[$0] } ?? NSNull()
        }
    }
}
