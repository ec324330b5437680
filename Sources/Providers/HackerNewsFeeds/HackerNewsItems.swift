import FoundationEssentials
import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit

/// Single stories and comments, and the list of those that have changed.
struct HackerNewsItems: StorySource, DiscussionSource {
    let api: FirebaseAPI
    let lineage: CommentLineage

    func story(_ id: StoryID, validator: String?) async -> Fetched<Story> {
        guard let number = Int(id.key) else { return .missing }
        let result = await fetch { () throws(HTTPError) in
            try await api.item(number, unless: validator, priority: .normal)
        }
        guard case .found(let item, let etag) = result else { return result.map(Story.init) }
        if item.kind == .pollOption { return .forgotten }
        guard item.parent != nil, !item.isDeleted, !item.isDead else { return result.map(Story.init) }
        // Its text comes within minutes, and an alert should wait for it.
        guard !Comment(item).isDelayed else { return .missing }
        return await fetch { () throws(HTTPError) in .changed(try await lineage.row(of: item), etag: etag) }
    }

    func changedStories(validator: String?) async -> Fetched<[StoryID]> {
        await changedItems(validator: validator).map { $0.map(StoryID.init(hackerNewsItem:)) }
    }

    func story(ofDiscussion id: Int, validator: String?) async -> Fetched<Story> {
        await fetch { () throws(HTTPError) in try await api.item(id, unless: validator, priority: .normal) }
            .map(Story.init)
    }

    func comment(_ id: Int, validator: String?) async -> Fetched<Comment> {
        await fetch { () throws(HTTPError) in try await api.item(id, unless: validator, priority: .bulk) }
            .map(Comment.init)
    }

    /// It is asked for again within seconds anyway, so a failure is not retried.
    func changedItems(validator: String?) async -> Fetched<[Int]> {
        await fetch { () throws(HTTPError) in try await api.withoutRetries.changedIDs(unless: validator).optional }
    }

    func signalsOfChangedItems() -> AsyncStream<StreamSignal<[Int]>> {
        struct Changes: Decodable { let items: [Int] }
        return api.eventsOfChangedIDs().signals { (changes: Changes) in changes.items }
    }

    func dropConnections() {
        api.dropConnections()
    }

    func newestItem() async -> Fetched<Int> {
        await fetch { () throws(HTTPError) in try await api.withoutRetries.highestID().optional }
    }

    func address(ofItem id: Int) -> String {
        DiscussionLink(hackerNewsItem: id).url
    }

    func item(atAddress address: String) -> Int? {
        guard let parts = URLComponents(string: address), parts.path == "/item" else { return nil }
        guard parts.host?.lowercased() == "news.ycombinator.com" else { return nil }
        let id = parts.queryItems?.first { $0.name == "id" }?.value
        // The site links to a comment in its thread as `item?id=STORY#COMMENT`.
        let numbers = [parts.fragment, id].compactMap { Int($0 ?? "") }
        return numbers.first { $0 > 0 }
    }

    func failure(forUnknownItem id: Int) -> Failure {
        .refused(advice: "Hacker News has no item \(id); check the id")
    }

    private func fetch<Value>(
        _ request: () async throws(HTTPError) -> ConditionalReply<Value?>
    ) async -> Fetched<Value> {
        do {
            switch try await request() {
            case .changed(let value?, let etag): return .found(value, validator: etag)
            case .changed(nil, _): return .missing
            case .unchanged: return .unchanged
            }
        } catch {
            return .failed(Failure(error))
        }
    }
}

extension ConditionalReply {
    /// The same reply, in the type of one that might have been null.
    fileprivate var optional: ConditionalReply<Value?> {
        guard case .changed(let value, let etag) = self else { return .unchanged }
        return .changed(value, etag: etag)
    }
}
