import NewsModel
import NewsbellHTTP
import Scheduling
import ServiceKit
import Text

extension ServiceID {
    static let algolia: ServiceID = ServiceID("algolia")
}

extension ServiceDescription {
    /// Hacker News search.
    package static var algolia: ServiceDescription {
        let address = Address(standard: "https://hn.algolia.com/api/v1/", variable: "NEWSBELL_SEARCH_URL")
        var service = ServiceDescription(id: .algolia, address: address, feedKinds: [.search]) { context in
            let source = AlgoliaSource(context: context)
            var sources = ServiceSources(feeds: source)
            sources.finder = source
            return sources
        }
        service.search = SearchDescription(
            kind: .typedSearch, prompt: "Search", invitation: ["Type to search Hacker News."], pause: 0.2,
            shortestAutomaticQuery: 1, isRefinable: true)
        return service
    }
}

extension FeedKind {
    private static let searchTraits: Set<Trait> = [.hasDiscussions, .hasChangingStories, .hasGrowingKeys]

    /// A search that can be a tab.
    fileprivate static let search: FeedKind = FeedKind(
        service: .algolia, name: "search", argument: Argument("WORDS"), summary: "Hacker News search, newest first",
        order: .newestFirst, pace: .fixed(.minute), traits: searchTraits,
        wording: searchWording(loading: "Loading…", advice: "Try fewer or other words."))

    /// A search as the user types it. It is not in the catalog, so it cannot be named.
    fileprivate static let typedSearch: FeedKind = FeedKind(
        service: .algolia, name: "typed-search", argument: Argument("WORDS"), summary: "", order: .unlabelled,
        pace: .fixed(.minute), traits: searchTraits.union([.countsResults]),
        wording: searchWording(loading: "Searching…", advice: "Try fewer words or a longer time range."))

    private static func searchWording(loading: String, advice: Message) -> Wording {
        var wording = Wording(outage: "Search is not answering")
        wording.loading = loading
        wording.empty = { words in ["No results for “\(words)”.", advice] }
        return wording
    }
}
