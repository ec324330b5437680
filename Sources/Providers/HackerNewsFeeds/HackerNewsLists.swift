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
    /// These are never really empty, not even at the first look. It is how the service answers while it is broken.
    private static let alwaysFilled: Set<HackerNewsList> = [.new, .top, .best]
    /// Enough for the stories of a first screen.
    private static let connectionsOpenedAhead: Int = 9

    let api: FirebaseAPI
    /// Asking for a list's head is not documented.
    private let givesHeads: Locked<Bool> = Locked(true)

    func poll(_ request: PollRequest) async -> Poll {
        guard let list = Self.lists[request.feed] else { return Poll() }
        // Nobody is waiting for a tab in the background, so its next poll is retry enough.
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

    /// Opens connections for the stories to reuse, by asking for the smallest thing there is.
    func prepareForFirstStories() {
        for _ in 0..<Self.connectionsOpenedAhead {
            Task(executorPreference: Worker.news) { _ = try? await api.withoutRetries.highestID() }
        }
    }

    /// Nil if it takes the whole list.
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
