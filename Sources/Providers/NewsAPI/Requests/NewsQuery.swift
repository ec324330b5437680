import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform

/// One request that NewsAPI can answer.
enum NewsQuery: Hashable, Sendable {
    case headlines(country: String, NewsCategory)
    case search(String)
    case publisher(String)
    case publishers

    private static let longestSearch: Int = 500

    /// The queries that make up a feed. Another service's feed has none.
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

    /// What the ledger knows it by.
    var name: String {
        switch self {
        case .headlines(let country, let category): "headlines \(country) \(category.rawValue)"
        case .search(let words): "search \(words)"
        case .publisher(let id): "publisher \(id)"
        case .publishers: "publishers"
        }
    }

    /// The field of the reply that holds its list.
    var listField: String { self == .publishers ? "sources" : "articles" }

    /// How long a reply serves someone who asks the same again.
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
