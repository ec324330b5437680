import Feeds
import HackerNews
import Text

package struct HackerNewsSource: FeedSource, ItemSource {
    private static let lists: [Feed: HackerNewsList] = [
        .news: .new, .top: .top, .best: .best, .ask: .ask, .show: .show, .jobs: .jobs,
    ]

    let client: FirebaseAPI

    /// Shakes hands while a first list is on its way, so that its stories need not wait for that afterwards.
    package func openConnections(_ count: Int) {
        for _ in 0..<count { Task { try? await client.highestID() } }
    }

    package func poll(_ request: PollRequest) async -> Poll {
        guard let list = Self.lists[request.feed] else { return Poll() }
        do {
            let reply = try await client.ids(of: list, unless: request.validator)
            // These three are never really empty: it is how the service looks while it is broken.
            if reply.value?.isEmpty == true, [.new, .top, .best].contains(list) { return Poll(failure: .emptyList) }
            guard case .changed(let ids, let etag) = reply else { return Poll() }
            return Poll(listing: Listing(ids: ids.map(StoryID.item), validator: etag))
        } catch {
            return Poll(failure: Failure(error))
        }
    }

    /// The events' data is not documented well enough to rely on, so a change only wakes the poller.
    package func signals(for feed: Feed) -> AsyncStream<StreamSignal> {
        let (signals, continuation) = AsyncStream.makeStream(of: StreamSignal.self)
        let task = Task {
            defer { continuation.finish() }
            guard let list = Self.lists[feed] else { return }
            for await name in client.eventNames(of: list) {
                guard ["put", "patch", "keep-alive"].contains(name) else { return }
                continuation.yield(name == "keep-alive" ? .alive : .changed)
            }
        }
        continuation.onTermination = { _ in task.cancel() }
        return signals
    }

    package func story(_ id: Int, validator: String?) async -> Fetched<Story> {
        await item(id, validator: validator, as: Story.init)
    }

    package func comment(_ id: Int, validator: String?) async -> Fetched<Comment> {
        await item(id, validator: validator, as: Comment.init)
    }

    package func changedItems(validator: String?) async -> Fetched<[Int]> {
        do {
            guard case .changed(let ids, let etag) = try await client.changedIDs(unless: validator) else {
                return .unchanged
            }
            return .found(ids, validator: etag)
        } catch {
            return .failed(Failure(error))
        }
    }

    private func item<Value>(_ id: Int, validator: String?, as make: (HackerNewsItem) -> Value) async -> Fetched<Value>
    {
        do {
            guard case .changed(let item, let etag) = try await client.item(id, unless: validator, priority: .normal)
            else { return .unchanged }
            return item.map { .found(make($0), validator: etag) } ?? .missing
        } catch {
            return .failed(Failure(error))
        }
    }
}

extension Story {
    fileprivate init(_ item: HackerNewsItem) {
        let author = item.author?.asName
        let untitled = item.kind == .comment ? "A comment" + (author.map { " by \($0)" } ?? "") : "(untitled)"
        self.init(id: .item(item.id), title: item.title?.asTitle ?? untitled)
        self.author = author
        (url, time, text) = (item.url?.asAddress, item.time?.asTime, item.text?.asMarkup)
        (score, comments) = (item.score?.asCount, item.commentCount?.asCount)
        (replies, pollOptions) = (item.replies, item.pollOptions)
        isWithdrawn = item.isDead || item.isDeleted
    }
}

extension Comment {
    fileprivate init(_ item: HackerNewsItem) {
        self.init(id: item.id)
        (parent, author, time) = (item.parent, item.author?.asName, item.time?.asTime)
        (replies, votes) = (item.replies, item.score?.asCount)
        removal = item.isDeleted ? .deleted : item.isDead ? .dead : nil
        if removal == nil, let markup = item.text?.asMarkup { text = markup }
    }
}
