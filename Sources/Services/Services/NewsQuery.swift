import Feeds
import NewsbellHTTP

/// One request that NewsAPI can answer.
enum NewsQuery: Hashable, Sendable {
    case headlines(country: String, NewsCategory)
    case search(String)
    case publisher(String)
    case publishers

    /// The queries that make up a feed.
    static func all(for feed: Feed, preferences: NewsPreferences) -> [NewsQuery] {
        switch feed {
        case .headlines(let category): [.headlines(country: preferences.country, category ?? .general)]
        case .digest: preferences.categories.map { .headlines(country: preferences.country, $0) }
        case .articles(let words): [.search(String(words.prefix(500)))]
        case .source(let id): [.publisher(id)]
        default: []
        }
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

    /// The reply's list.
    var field: String { self == .publishers ? "sources" : "articles" }
    /// How long a reply is good for at the least.
    var lifetime: Timestamp { self == .publishers ? 7 * .day : 0 }

    func request(base: String) -> HTTPRequest {
        let newestFirst = [("sortBy", "publishedAt"), ("pageSize", "100")]
        return switch self {
        case .headlines(let country, let category):
            HTTPRequest(
                base: base, path: "top-headlines",
                query: [("country", country), ("category", category.rawValue), ("pageSize", "100")])
        case .search(let words): HTTPRequest(base: base, path: "everything", query: [("q", words)] + newestFirst)
        case .publisher(let id): HTTPRequest(base: base, path: "everything", query: [("sources", id)] + newestFirst)
        case .publishers: HTTPRequest(base: base, path: "top-headlines/sources")
        }
    }
}
