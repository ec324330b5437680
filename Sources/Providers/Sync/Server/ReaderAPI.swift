import FoundationEssentials
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// The calls of the Google Reader API that syncing needs.
struct ReaderAPI: Sendable {
    enum State: String {
        case any = "reading-list"
        case read, starred

        /// A server may write the user's number in place of the dash.
        var suffix: String { "/state/com.google/" + rawValue }
        var tag: String { "user/-" + suffix }
    }

    /// FreshRSS ignores a form's fields past the thousandth, and a reply of this many entries is parsed in a moment.
    static let batchSize: Int = 250
    private static let idsPerPage: Int = 10_000
    private static let mostPages: Int = 500
    /// Keeps large replies from delaying the feeds.
    private static let parser: Worker = Worker()

    let session: ReaderAPISession
    let replies: ReaderAPIReplies

    func feeds() async throws(Failure) -> [ListedFeed] {
        try await json(.get, "subscription/list", [], read: replies.feeds)
    }

    func ids(in state: State, excluding excluded: State? = nil) async throws(Failure) -> [Int] {
        let query = [("s", state.tag), ("n", String(Self.idsPerPage))] + (excluded.map { [("xt", $0.tag)] } ?? [])
        var ids: [Int] = []
        var continuations: [String] = []
        while continuations.count < Self.mostPages {
            let page = try await json(
                .get, "stream/items/ids", query + continuations.suffix(1).map { ("c", $0) }, read: replies.ids)
            ids += page.ids
            guard let next = page.continuation, !page.ids.isEmpty, !continuations.contains(next) else { break }
            continuations.append(next)
        }
        return ids
    }

    /// An id that the server no longer has is left out.
    func items(_ ids: [Int]) async throws(Failure) -> [ServerItem] {
        do {
            return try await json(.post, "stream/items/contents", Self.fields(for: ids), read: replies.items)
        } catch .status(let status) where status == 400 || status == 500 {
            // Miniflux answers so, by its version, if it has none of the entries.
            guard try await Set(self.ids(in: .any)).isDisjoint(with: ids) else { throw .status(status) }
            return []
        } catch .invalidReply where ids.count > Self.batchSize / 8 {
            // The reply may have been too large.
            return try await items(Array(ids[..<(ids.count / 2)])) + items(Array(ids[(ids.count / 2)...]))
        }
    }

    /// Miniflux toggles a state that is added again, so the caller must have just seen that these entries differ.
    func apply(_ edit: MarkEdit, to ids: [Int]) async throws(Failure) {
        let state: State = edit.mark == .saved ? .starred : .read
        _ = try await session.send(.post, "edit-tag", [(edit.isSet ? "a" : "r", state.tag)] + Self.fields(for: ids))
    }

    func subscribe(to feed: ServerFeed) async throws(Failure) {
        try await editSubscription("subscribe", stream: "feed/" + feed.address, title: feed.title, adding: feed.groups)
    }

    func unsubscribe(from listed: ListedFeed) async throws(Failure) {
        try await editSubscription("unsubscribe", stream: listed.stream)
    }

    /// Sends nothing if the feed is as wanted already.
    func edit(_ listed: ListedFeed, toBe wanted: ServerFeed) async throws(Failure) {
        let title = wanted.title == listed.title ? nil : wanted.title
        let added = wanted.groups.filter { !listed.groups.contains($0) }
        guard title != nil || !added.isEmpty else { return }
        let removed = added.isEmpty ? [] : listed.groups.filter { !wanted.groups.contains($0) }
        try await editSubscription("edit", stream: listed.stream, title: title, adding: added, removing: removed)
    }

    private func editSubscription(
        _ action: String, stream: String, title: String? = nil, adding added: [String] = [],
        removing removed: [String] = []
    ) async throws(Failure) {
        let labels = added.map { ("a", "user/-/label/" + $0) } + removed.map { ("r", "user/-/label/" + $0) }
        let fields = [("ac", action), ("s", stream)] + (title.map { [("t", $0)] } ?? []) + labels
        _ = try await session.send(.post, "subscription/edit", fields)
    }

    /// Miniflux would read a decimal id as hexadecimal, so the long form is sent.
    private static func fields(for ids: [Int]) -> ReaderAPISession.Fields {
        ids.map { id in
            let digits = String(repeating: "0", count: 16) + String(UInt(bitPattern: id), radix: 16)
            return ("i", ReaderAPIReplies.itemPrefix + digits.suffix(16))
        }
    }

    private func json<Value: Sendable>(
        _ method: HTTPRequest.Method, _ path: String, _ fields: ReaderAPISession.Fields,
        read: @escaping @Sendable (LenientObject) -> Value?
    ) async throws(Failure) -> Value {
        let body = try await session.send(method, path, [("output", "json")] + fields)
        let value = await Self.parser.result { (try? body.decodeJSON(as: LenientObject.self)).flatMap(read) }
        guard let value else { throw Failure(.unexpectedJSON) }
        return value
    }
}
