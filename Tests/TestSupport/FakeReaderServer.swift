import Foundation
import NewsbellHTTP
import NewsbellPlatform

/// A server with the Google Reader API, and the oddities of Miniflux or of FreshRSS. Its methods act as a phone would.
final class FakeReaderServer: Sendable {
    enum Dialect: CaseIterable {
        case miniflux, freshRSS
    }

    struct Feed {
        var url: String
        var title = "Blog"
        var folder = "All"
    }

    struct Entry {
        let feed: Int
        var title: String
        var link: String
        var published: Int
        let crawled: Int
        var isRead = false
        var isStarred = false
    }

    /// What a backup holds.
    struct Contents {
        var feeds: [Int: Feed] = [:]
        var entries: [Int: Entry] = [:]
        var lastID = 0
    }

    struct State {
        var contents = Contents()
        var auth = "reader/1"
        var crawls = 0
        var log: [String] = []
        var pageSize = 10_000
        /// Runs before each request, with its path. A reply takes the place of the server's.
        var before: (@Sendable (String) throws(HTTPError) -> HTTPResponse?)?
        var losesReply: @Sendable (String) -> Bool = { _ in false }
    }

    static let password = "salt & 100% vinegar"

    let dialect: Dialect
    let state = Locked(State())

    init(_ dialect: Dialect = .miniflux) {
        self.dialect = dialect
    }

    var path: String { dialect == .miniflux ? "/" : "/api/greader.php/" }
    var feeds: [Feed] { state.current.contents.feeds.sorted { $0.key < $1.key }.map(\.value) }
    var read: Set<String> { Set(state.current.contents.entries.values.filter(\.isRead).map(\.title)) }
    var starred: Set<String> { Set(state.current.contents.entries.values.filter(\.isStarred).map(\.title)) }

    /// The paths that have been asked for since the last call.
    func takeLog() -> [String] {
        state.withLock { state in
            defer { state.log = [] }
            return state.log
        }
    }

    @discardableResult
    func subscribe(_ url: String, title: String = "Blog", folder: String = "All") -> Int {
        state.withLock { Self.add(Feed(url: url, title: title, folder: folder), to: &$0.contents) }
    }

    func unsubscribe(_ feed: Int) {
        state.withLock { Self.remove(feed, from: &$0.contents) }
    }

    /// An entry is as `Blogs.Post.numbered` would give it.
    func crawl(_ numbers: some Sequence<Int>, into feed: Int = 1, name: String = "Post") {
        state.withLock { state in
            for number in numbers {
                state.crawls += 1
                // FreshRSS's ids are times, so a restored server gives none of them again.
                state.contents.lastID =
                    dialect == .miniflux ? state.contents.lastID + 1 : 1_798_516_779_766_000 + state.crawls
                state.contents.entries[state.contents.lastID] = Entry(
                    feed: feed, title: "\(name) \(number)",
                    link: "https://posts.example/\(name.filter(\.isLetter))/\(number)",
                    published: 1_700_000_000 + number * 60, crawled: state.crawls)
            }
        }
    }

    func change(_ titles: String..., to change: (inout Entry) -> Void) {
        state.withLock { state in
            for (id, var entry) in state.contents.entries where titles.contains(entry.title) {
                change(&entry)
                state.contents.entries[id] = entry
            }
        }
    }

    /// Nil for a request that is not for this API.
    func answer(_ request: HTTPRequest) throws(HTTPError) -> HTTPResponse? {
        guard let address = URLComponents(string: request.url),
            address.path.contains("/reader/api/0/") || address.path.hasSuffix("/ClientLogin")
        else { return nil }
        guard address.path.hasPrefix(path + "reader/") || address.path.hasPrefix(path + "accounts/") else {
            return HTTPResponse(status: 404)
        }
        let call = String(address.path.dropFirst(path.count)).replacing("reader/api/0/", with: "")
        let form =
            URLComponents(string: "?" + String(decoding: request.body ?? Data(), as: UTF8.self))?.queryItems ?? []
        let fields = Dictionary(grouping: (address.queryItems ?? []) + form.prefix(1000), by: \.name).mapValues {
            $0.compactMap(\.value)
        }
        state.withLock { $0.log.append(call) }
        if let reply = try state.current.before?(call) { return reply }
        let reply = state.withLock { state in
            if call == "accounts/ClientLogin" {
                return fields["Passwd"] == [Self.password]
                    ? Self.text("SID=x\nAuth=\(state.auth)\n") : HTTPResponse(status: 401)
            }
            guard request.headers["Authorization"] == "GoogleLogin auth=\(state.auth)",
                request.method == .get || fields["T"] == ["T" + state.auth]
            else { return HTTPResponse(status: 401, headers: HTTPHeaders(["Google-Bad-Token": "true"])) }
            return answer(call, fields, in: &state)
        }
        if state.current.losesReply(call) { throw .unreachable("the connection broke") }
        return reply
    }

    private func answer(_ call: String, _ fields: [String: [String]], in state: inout State) -> HTTPResponse {
        let ids = fields["i", default: []].compactMap { Int($0.suffix(16), radix: 16) }.filter {
            state.contents.entries[$0] != nil
        }
        switch call {
        case "token":
            return Self.text("T\(state.auth)\n")
        case "subscription/list":
            let feeds = state.contents.feeds.map { id, feed in
                [
                    "id": "feed/\(id)", "url": feed.url, "title": written(feed.title),
                    "categories": [["label": written(feed.folder)]],
                ]
            }
            return Self.json(["subscriptions": feeds])
        case "stream/items/ids":
            return idPage(fields, in: state)
        case "stream/items/contents":
            guard !ids.isEmpty || dialect == .freshRSS else { return HTTPResponse(status: 400) }
            return Self.json(["items": ids.compactMap { id in state.contents.entries[id].map { item($0, id: id) } }])
        case "edit-tag":
            ids.forEach { edit(&state.contents.entries[$0], fields) }
            return Self.text("OK")
        case "subscription/edit":
            return editSubscription(fields.compactMapValues(\.first), in: &state.contents)
        default:
            return Self.text("[]")
        }
    }

    private func idPage(_ fields: [String: [String]], in state: State) -> HTTPResponse {
        let wantsStarred = fields["s"]?.first?.hasSuffix("/starred") == true
        let all = state.contents.entries.filter {
            (!wantsStarred || $1.isStarred) && (fields["xt"] == nil || !$1.isRead)
        }.keys.sorted(by: >)
        let start = fields["c"]?.first.flatMap { Int($0) } ?? 0
        var reply: [String: Any] = ["itemRefs": all.dropFirst(start).prefix(state.pageSize).map { ["id": String($0)] }]
        reply["continuation"] = start + state.pageSize < all.count ? String(start + state.pageSize) : nil
        return Self.json(reply)
    }

    private func item(_ entry: Entry, id: Int) -> [String: Any] {
        let states = [
            "reading-list", entry.isRead ? "read" : nil,
            entry.isStarred ? "starred" : nil,
        ].compactMap { $0 }
        return [
            "id": "tag:google.com,2005:reader/item/" + String(format: "%016lx", id),
            "crawlTimeMsec": String(entry.crawled),
            "title": written(entry.title), "published": entry.published, "alternate": [["href": entry.link]],
            "categories": states.map { "user/\(dialect == .miniflux ? "1" : "-")/state/com.google/" + $0 },
            "origin": ["streamId": "feed/\(entry.feed)"],
            dialect == .miniflux ? "content" : "summary": ["content": "<p>The text of entry \(id).</p>"],
        ]
    }

    /// Miniflux toggles a state that is added again.
    private func edit(_ entry: inout Entry?, _ fields: [String: [String]]) {
        guard let tag = (fields["a"] ?? fields["r"])?.first, var edited = entry else { return }
        let mark: WritableKeyPath<Entry, Bool> = tag.hasSuffix("/starred") ? \.isStarred : \.isRead
        edited[keyPath: mark] = fields["a"] != nil && !(dialect == .miniflux && edited[keyPath: mark])
        entry = edited
    }

    private func editSubscription(_ fields: [String: String], in contents: inout Contents) -> HTTPResponse {
        let stream = String(fields["s", default: ""].dropFirst("feed/".count))
        let folder = fields["a"].map { String($0.dropFirst("user/-/label/".count)) }
        switch (fields["ac"], Int(stream)) {
        case ("subscribe", nil)
        where !stream.contains("broken") && !contents.feeds.values.contains { $0.url == stream }:
            let feed = Feed(
                url: stream.replacing("redirecting", with: "final"), title: fields["t"] ?? "Blog",
                folder: folder ?? "All")
            _ = Self.add(feed, to: &contents)
        case ("unsubscribe", let id?):
            Self.remove(id, from: &contents)
        case ("edit", let id?):
            fields["t"].map { contents.feeds[id]?.title = $0 }
            folder.map { contents.feeds[id]?.folder = $0 }
        default:
            return HTTPResponse(status: 500)
        }
        return Self.text("OK")
    }

    private func written(_ text: String) -> String {
        dialect == .miniflux ? text : text.replacing("&", with: "＆").replacing("<", with: "＜")
    }

    private static func add(_ feed: Feed, to contents: inout Contents) -> Int {
        let id = (contents.feeds.keys.max() ?? 0) + 1
        contents.feeds[id] = feed
        return id
    }

    private static func remove(_ feed: Int, from contents: inout Contents) {
        contents.feeds[feed] = nil
        contents.entries = contents.entries.filter { $1.feed != feed }
    }

    static func text(_ text: String) -> HTTPResponse {
        HTTPResponse(status: 200, body: Data(text.utf8))
    }

    private static func json(_ value: [String: Any]) -> HTTPResponse {
        HTTPResponse(status: 200, body: (try? JSONSerialization.data(withJSONObject: value)) ?? Data())
    }
}
