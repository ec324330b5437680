import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    static let algolia: ServiceID = ServiceID("algolia")
}

extension ServiceDescription {
    /// Hacker News search.
    package static var algolia: ServiceDescription {
        let address = Address(standard: "https://hn.algolia.com/api/v1/", variable: "NEWSBELL_SEARCH_URL")
        var service = ServiceDescription(id: .algolia, address: address, feedKinds: [.missed, .search, .comments]) {
            context in
            var sources = ServiceSources(feeds: AlgoliaSource(context: context))
            sources.finder = LinkSearch(context: context)
            return sources
        }
        service.searches = [
            SearchDescription(
                kind: .typedSearch, tabKind: .search, prompt: "Stories",
                invitation: ["Type to search Hacker News.", "by:NAME, site:HOST and score>N narrow it."], pause: 0.2,
                isRefinable: true),
            SearchDescription(
                kind: .typedComments, tabKind: .comments, prompt: "Comments",
                invitation: ["Type to search the comments of Hacker News.", "by:NAME narrows it."], pause: 0.2,
                isRefinable: true),
        ]
        return service
    }
}

extension Feed {
    package static let missed: Feed = Feed(.missed)
}

extension FeedKind {
    static let missed: FeedKind = {
        var wording = Wording(outage: "Search is not answering")
        wording.empty = { _ in ["You have missed nothing."] }
        return FeedKind(
            service: .algolia, name: "missed", summary: "The best unread stories since you were last here",
            order: .ranked,
            pace: .fixed(5 * .minute), traits: [.hasDiscussions, .hasChangingStories, .hidesRead], wording: wording)
    }()

    fileprivate static let search: FeedKind = tab("search", summary: "Hacker News search, newest first")
    fileprivate static let comments: FeedKind = tab("comments", summary: "Search of Hacker News comments, newest first")

    // The kinds for search as you type. Neither is in the catalog, so the user cannot name them.
    fileprivate static let typedSearch: FeedKind = typed("typed-search")
    fileprivate static let typedComments: FeedKind = typed("typed-comments")

    private static let searchTraits: Set<Trait> = [.hasDiscussions, .hasChangingStories, .hasGrowingKeys]

    var searchesComments: Bool { self === Self.comments || self === Self.typedComments }

    private static func tab(_ name: String, summary: String) -> FeedKind {
        FeedKind(
            service: .algolia, name: name, argument: Argument("WORDS"), summary: summary, order: .newestFirst,
            pace: .fixed(.minute), traits: searchTraits,
            wording: searchWording(loading: "Loading…", advice: "Try fewer or other words."))
    }

    private static func typed(_ name: String) -> FeedKind {
        FeedKind(
            service: .algolia, name: name, argument: Argument("WORDS"), summary: "", order: .unlabelled,
            pace: .fixed(.minute), traits: searchTraits.union([.countsResults]),
            wording: searchWording(loading: "Searching…", advice: "Try fewer words or a longer time range."))
    }

    private static func searchWording(loading: String, advice: Message) -> Wording {
        var wording = Wording(outage: "Search is not answering")
        wording.loading = loading
        wording.empty = { words in
            [
                "No results for “\(words)”.",
                SearchQuery(words).author == nil ? advice : "Case matters in a name. \(advice)",
            ]
        }
        return wording
    }
}
