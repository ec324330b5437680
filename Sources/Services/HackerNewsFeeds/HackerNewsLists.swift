import HackerNews
import NewsModel
import NewsbellHTTP
import ServiceKit
import SystemCalls

/// The six lists of ids, and their event streams.
struct HackerNewsLists: FeedSource {
    private static let lists: [Feed: HackerNewsList] = Dictionary(
        uniqueKeysWithValues: HackerNewsList.allCases.map { ($0.feed, $0) })
    /// These are never really empty, not even at the first look. It is how the service answers while it is broken.
    private static let alwaysFilled: Set<HackerNewsList> = [.new, .top, .best]
    /// Enough for the stories of a first screen.
    private static let connectionsOpenedAhead: Int = 9

    let api: FirebaseAPI

    func poll(_ request: PollRequest) async -> Poll {
        guard let list = Self.lists[request.feed] else { return Poll() }
        // Nobody is waiting for a tab in the background, so its next poll is retry enough.
        let api = request.urgency == .background ? api.withoutRetries : api
        do {
            guard case .changed(let numbers, let etag) = try await api.ids(of: list, unless: request.validator) else {
                return Poll()
            }
            if numbers.isEmpty, Self.alwaysFilled.contains(list) {
                return Poll(failure: .emptyList)
            }
            return Poll(listing: Listing(ids: numbers.map(StoryID.init(hackerNewsItem:)), validator: etag))
        } catch {
            return Poll(failure: Failure(error))
        }
    }

    /// An event only wakes the poller; its data is not read.
    func signals(for feed: Feed) -> AsyncStream<StreamSignal> {
        let (signals, continuation) = AsyncStream.makeStream(of: StreamSignal.self)
        let task = Task(executorPreference: Worker.news) {
            defer { continuation.finish() }
            guard let list = Self.lists[feed] else { return }
            for await name in api.eventNames(of: list) {
                switch name {
                case "put", "patch": continuation.yield(.changed)
                case "keep-alive": continuation.yield(.alive)
                case "cancel", "auth_revoked": return
                default: continue
                }
            }
        }
        continuation.onTermination = { _ in task.cancel() }
        return signals
    }

    func dropConnections() {
        api.dropConnections()
    }

    /// Opens connections for the stories to reuse, by asking for the smallest thing there is.
    func prepareForFirstStories() {
        for _ in 0..<Self.connectionsOpenedAhead {
            Task(executorPreference: Worker.news) { _ = try? await api.withoutRetries.highestID() }
        }
    }
}
