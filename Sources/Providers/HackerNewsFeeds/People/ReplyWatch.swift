import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Finds the replies to one person's latest items.
///
/// Refetching all those items each time would flood the service, so a poll fetches only the items reported as changed.
/// The reports miss some, so every few minutes a sweep covers everything posted since the last sweep.
struct ReplyWatch: Sendable {
    static let period: Seconds = 50
    private static let sweepPeriod: Seconds = 8 * .minute
    /// The minimum time between sweeps that the user requests.
    private static let shortestSweepGap: Seconds = 30
    private static let watchedItems: Int = 60
    private static let longestList: Int = 1000
    /// The number of requests that a sweep through the search service costs.
    private static let searchCost: Int = 3

    let name: String
    private let profiles: Profiles
    private let api: FirebaseAPI
    private let index: ReplyIndex

    private var ownItems: [Int] = []
    /// Reply ids by parent item. An item has an entry once it has been fetched.
    private var replies: [Int: Set<Int>] = [:]
    /// The person's items that must be fetched again.
    private var doubtful: Set<Int> = []
    private var changesETag: String?
    /// Every reply up to this item is known. Nil until the first load.
    private var sweptUpTo: Int?
    private var sweptAt: Instant = .distantPast
    private var hasLoaded: Bool = false

    init(name: String, profiles: Profiles, api: FirebaseAPI, index: ReplyIndex) {
        self.name = name
        self.profiles = profiles
        self.api = api
        self.index = index
    }

    mutating func poll(now: Instant, isDemanded: Bool) async -> Poll {
        var failure: Failure?
        let changes = await takeInChanges()
        let isSiteQuiet = changes?.isEmpty == true
        let known = replies
        do {
            let isSweepDue = now - sweptAt >= (isDemanded ? Self.shortestSweepGap : Self.sweepPeriod)
            if !isSiteQuiet || isSweepDue {
                try await refreshOwnItems()
            }
            if isSweepDue {
                try await sweep()
                sweptAt = now
            }
            try await fetchDoubtfulItems()
            if hasLoaded, replies != known {
                // A new reply may be the person's own, written since their profile was fetched.
                ownItems = try await profiles.user(named: name).items
            }
            hasLoaded = true
        } catch {
            failure = error
        }
        // Return no listing after a partial first load, or the missing replies would later be mistaken for new ones.
        var poll = Poll(listing: hasLoaded ? listing : nil, failure: failure)
        poll.changedStories = isDemanded ? listing.ids : (changes ?? []).map(StoryID.init(hackerNewsItem:))
        return poll
    }

    private var watched: [Int] { Array(ownItems.prefix(Self.watchedItems)) }

    private var listing: Listing {
        let others = Set(replies.values.joined()).subtracting(ownItems)
        var listing = Listing(ids: others.sorted(by: >).prefix(Self.longestList).map(StoryID.init(hackerNewsItem:)))
        listing.edition = name
        return listing
    }

    /// Queues the watched items that have changed. Returns all changed ids, or nil if the request fails.
    private mutating func takeInChanges() async -> [Int]? {
        guard let reply = try? await api.withoutRetries.changedIDs(unless: changesETag) else { return nil }
        guard case .changed(let ids, let etag) = reply else { return [] }
        changesETag = etag
        doubtful.formUnion(Set(ids).intersection(watched))
        // The profile may have gained an item that has not been fetched yet.
        doubtful.formUnion(watched.filter { replies[$0] == nil })
        return ids
    }

    private mutating func refreshOwnItems() async throws(Failure) {
        ownItems = try await profiles.user(named: name).items
        let watched = Set(watched)
        replies = replies.filter { watched.contains($0.key) }
        doubtful = watched.filter { doubtful.contains($0) || replies[$0] == nil }
    }

    /// Finds missed replies with the fewest requests. The search service covers the range of its index. For the rest,
    /// the sweep fetches either the site's new items or all watched items.
    private mutating func sweep() async throws(Failure) {
        let newest = try await newestItem()
        guard let swept = sweptUpTo, swept < newest else {
            sweptUpTo = newest
            return
        }
        let isSearchWorthIt = newest - swept > Self.searchCost
        let start = isSearchWorthIt ? min(await searchIndex(after: swept), newest) : swept
        if newest - start <= watched.count {
            try await examineItems(after: start, upTo: newest)
        } else {
            doubtful.formUnion(watched)
            sweptUpTo = newest
        }
    }

    /// Returns the item up to which the replies are now known.
    private mutating func searchIndex(after start: Int) async -> Int {
        guard let found = await index.replies(to: watched, after: start) else { return start }
        for (reply, parent) in found.parents {
            replies[parent]?.insert(reply)
        }
        return found.indexedUpTo
    }

    private mutating func examineItems(after start: Int, upTo newest: Int) async throws(Failure) {
        let (items, failure) = await fetch(Array((start...newest).dropFirst()))
        for item in items {
            guard let parent = item.parent else { continue }
            replies[parent]?.insert(item.id)
        }
        if let failure { throw failure }
        // The newest items may not be published yet.
        sweptUpTo = items.map(\.id).max() ?? start
    }

    private func newestItem() async throws(Failure) -> Int {
        do {
            return max(0, try await api.highestID().value ?? 0)
        } catch {
            throw Failure(error)
        }
    }

    private mutating func fetchDoubtfulItems() async throws(Failure) {
        let (items, failure) = await fetch(Array(doubtful))
        for item in items {
            replies[item.id, default: []].formUnion(item.replies)
            doubtful.remove(item.id)
        }
        if let failure { throw failure }
        // The remaining items are not published, and so have no replies yet.
        for id in doubtful where replies[id] == nil {
            replies[id] = []
        }
        doubtful = []
    }

    private func fetch(_ ids: [Int]) async -> (items: [HackerNewsItem], failure: Failure?) {
        await withTaskGroup(of: Result<HackerNewsItem?, HTTPError>.self) { group in
            for id in ids {
                group.addTask { [api] in
                    do throws(HTTPError) {
                        return .success(try await api.item(id, unless: nil, priority: .bulk).value ?? nil)
                    } catch {
                        return .failure(error)
                    }
                }
            }
            var items: [HackerNewsItem] = []
            var failure: Failure?
            for await result in group {
                switch result {
                case .success(let item): item.map { items.append($0) }
                case .failure(let error): failure = Failure(error)
                }
            }
            return (items, failure)
        }
    }
}
