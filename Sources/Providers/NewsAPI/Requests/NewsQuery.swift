import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform

/// A request to NewsAPI.
enum NewsQuery: Hashable, Sendable {
    case headlines(country: String, NewsCategory)
    case search(String)
    case publisher(String)
    case publishers

    private static let longestSearch: Int = 500

    /// Returns the queries that make up a feed, or none if the feed belongs to another service.
    static func all(for feed: Feed, preferences: NewsPreferences) -> [NewsQuery] {
        if let category = NewsCategory(headlines: feed) {
            return [.headlines(country: preferences.country, category)]
        }
        if feed.kind === FeedKind.digest {
            return preferences.categories.map { .headlines(country: preferences.country, $0) }
        }
        if feed.kind === FeedKind.articles, let words = feed.argument {
            return [.search(String(words.prefix(longestSearch)))]
        }
        if feed.kind === FeedKind.publisher, let id = feed.argument {
            return [.publisher(id)]
        }
        return []
    }

    /// The query's key in the request ledger.
    var name: String {
        switch self {
        case .headlines(let country, let category): "headlines \(country) \(category.rawValue)"
        case .search(let words): "search \(words)"
        case .publisher(let id): "publisher \(id)"
        case .publishers: "publishers"
        }
    }

    /// The JSON field that holds the reply's list.
    var listField: String { self == .publishers ? "sources" : "articles" }

    /// How long a cached reply satisfies a repeated one-off request.
    var lifetime: Seconds { self == .publishers ? 7 * .day : .hour }

    func request(base: String) -> HTTPRequest {
        let wholePage = [("pageSize", "100")]
        let newestFirst = [("sortBy", "publishedAt")] + wholePage
        switch self {
        case .headlines(let country, let category):
            let query = [("country", country), ("category", category.rawValue)] + wholePage
            return HTTPRequest(base: base, path: "top-headlines", query: query)
        case .search(let words):
            return HTTPRequest(base: base, path: "everything", query: [("q", words)] + newestFirst)
        case .publisher(let id):
            return HTTPRequest(base: base, path: "everything", query: [("sources", id)] + newestFirst)
        case .publishers:
            return HTTPRequest(base: base, path: "top-headlines/sources")
        }
    }
}
