import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// The six lists of ids, and their event streams.
struct HackerNewsLists: FeedSource {
    private static let lists: [Feed: HackerNewsList] = Dictionary(
        uniqueKeysWithValues: HackerNewsList.allCases.map { ($0.feed, $0) })
    /// Lists that are never really empty, even at the first poll. An empty response means that the service is broken.
    private static let alwaysFilled: Set<HackerNewsList> = [.new, .top, .best]
    /// Enough for the stories of a first screen.
    private static let connectionsOpenedAhead: Int = 9

    let api: FirebaseAPI
    /// False once a request for a list's head proves unsupported. The query is undocumented.
    private let givesHeads: Locked<Bool> = Locked(true)

    func poll(_ request: PollRequest) async -> Poll {
        guard let list = Self.lists[request.feed] else { return Poll() }
        // Nobody is waiting for a background tab, so its next poll serves as the retry.
        let api = request.urgency == .background ? api.withoutRetries : api
        do {
            if let known = request.idsToUpdate, let ids = try await update(known, byHeadOf: list) {
                return ids == known ? Poll() : Poll(listing: Listing(ids: ids))
            }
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

    func signals(for feed: Feed) -> AsyncStream<StreamSignal<[StoryID]>> {
        guard let list = Self.lists[feed] else { return AsyncStream { $0.finish() } }
        return api.events(of: list).signals { (numbers: [Int]) in
            (1...FirebaseAPI.longestList).contains(numbers.count)
                ? numbers.withoutRepeats.map(StoryID.init(hackerNewsItem:)) : nil
        }
    }

    func dropConnections() {
        api.dropConnections()
    }

    /// Opens connections for the story requests to reuse, by fetching the API's smallest value.
    func prepareForFirstStories() {
        for _ in 0..<Self.connectionsOpenedAhead {
            Task(executorPreference: Worker.news) { _ = try? await api.withoutRetries.highestID() }
        }
    }

    /// Returns the updated ids, or nil if the whole list must be fetched.
    private func update(_ known: [StoryID], byHeadOf list: HackerNewsList) async throws(HTTPError) -> [StoryID]? {
        guard known.count > 2 * ListHead.length, givesHeads.current else { return nil }
        do {
            let numbers = try await api.withoutRetries.firstIDs(ListHead.length, of: list)
            givesHeads.withLock { $0 = numbers.count <= ListHead.length }
            return ListHead(ids: numbers.map(StoryID.init(hackerNewsItem:))).joined(to: known)
        } catch {
            switch error {
            case .status(400..<404), .unexpectedJSON: givesHeads.withLock { $0 = false }
            default: throw error
            }
            return nil
        }
    }
}
