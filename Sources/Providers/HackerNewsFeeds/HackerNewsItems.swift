import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Fetches single stories and comments, and the list of changed items.
struct HackerNewsItems: StorySource, PostByPostSource {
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
        // A delayed comment's text comes within minutes, and an alert should wait for it.
        guard !Comment(item).isDelayed else { return .missing }
        return await fetch { () throws(HTTPError) in .changed(try await lineage.row(of: item), etag: etag) }
    }

    func changedStories(validator: String?) async -> Fetched<[StoryID]> {
        await changedNumbers(validator: validator).map { $0.map(StoryID.init(hackerNewsItem:)) }
    }

    func story(ofDiscussion id: PostID, validator: String?) async -> Fetched<Story> {
        await item(id, validator: validator, priority: .normal).map(Story.init)
    }

    func comment(_ id: PostID, validator: String?) async -> Fetched<Comment> {
        await item(id, validator: validator, priority: .bulk).map(Comment.init)
    }

    func changedPosts(validator: String?) async -> Fetched<[PostID]> {
        await changedNumbers(validator: validator).map { $0.map(PostID.number) }
    }

    func signalsOfChangedPosts() -> AsyncStream<StreamSignal<[PostID]>> {
        struct Changes: Decodable { let items: [Int] }
        return api.eventsOfChangedIDs().signals { (changes: Changes) in changes.items.map(PostID.number) }
    }

    func dropConnections() {
        api.dropConnections()
    }

    func newestNumber() async -> Fetched<Int> {
        await fetch { () throws(HTTPError) in try await api.withoutRetries.highestID().optional }
    }

    func failure(forUnknown post: PostID) -> Failure {
        .refused(advice: "Hacker News has no item \(post); check the id")
    }

    private func item(_ id: PostID, validator: String?, priority: HTTPRequest.Priority) async -> Fetched<HackerNewsItem>
    {
        guard let number = id.number else { return .missing }
        return await fetch { () throws(HTTPError) in try await api.item(number, unless: validator, priority: priority) }
    }

    /// The next request follows within seconds anyway, so a failure is not retried.
    private func changedNumbers(validator: String?) async -> Fetched<[Int]> {
        await fetch { () throws(HTTPError) in try await api.withoutRetries.changedIDs(unless: validator).optional }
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
    /// The same reply with an optional value, as `fetch` expects.
    fileprivate var optional: ConditionalReply<Value?> {
        guard case .changed(let value, let etag) = self else { return .unchanged }
        return .changed(value, etag: etag)
    }
}
