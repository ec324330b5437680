import NewsbellLibrary
import NewsbellModel

/// The feeds whose rows come from the library: which part of each is wanted, and which part is loaded.
struct LibraryLists: Sendable {
    private(set) var requests: [ListRequest] = []
    var pages: [Feed: ListPage] = [:]
    /// Building a query walks every subscription, so each is kept until the configuration changes.
    private var queries: [Feed: ListQuery] = [:]

    var needsLoading: Bool { requests.contains { pages[$0.query.feed]?.satisfies($0) != true } }

    func request(for feed: Feed) -> ListRequest? {
        requests.first { $0.query.feed == feed }
    }

    /// Whether the feed's page is missing, or was loaded for another filter or other settings.
    func isLoading(_ feed: Feed) -> Bool {
        request(for: feed).map { $0.query != pages[feed]?.request.query } ?? false
    }

    mutating func forgetQueries() {
        queries = [:]
    }

    mutating func select(_ configuration: FeedConfiguration, attention: Attention, isObserver: Bool) {
        requests = ([attention.feed] + configuration.tabs).withoutRepeats.compactMap { feed in
            guard var query = queries[feed] ?? configuration.query(for: feed) else { return nil }
            queries[feed] = query
            let isInFront = feed == attention.feed && attention.showsRows
            if isInFront {
                query.showsHidden = attention.showsHidden
                query.filter = attention.filter
            }
            var request = ListRequest(query)
            request.wantsCounts = isInFront
            // A tab in the background stays where the user left it.
            request.anchor = isInFront ? attention.anchor : self.request(for: feed)?.anchor ?? .top
            request.margin = max(request.margin, 3 * attention.visibleRows.count)
            if configuration.tabs.contains(feed) {
                request.arrivals = configuration.alerts.isEmpty || isObserver ? .now : .lastAnnounced
            }
            return request
        }
        queries = queries.filter { request(for: $0.key) != nil }
    }
}
