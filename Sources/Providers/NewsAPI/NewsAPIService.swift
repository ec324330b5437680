import NewsbellModel
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    package static let newsAPI: ServiceID = ServiceID("newsapi")
}

/// The actions that open NewsAPI's own screens.
extension Action {
    package static let sources: Action = Action("sources")
    package static let preferences: Action = Action("preferences")
    package static let pickCategory: Action = Action("pick-category")
}

extension ServiceDescription {
    package static var newsAPI: ServiceDescription {
        let address = Address(standard: "https://newsapi.org/v2/", variable: "NEWSBELL_NEWSAPI_URL")
        let kinds: [FeedKind] = [.headlines, .articles, .publisher, .digest]
        var service = ServiceDescription(id: .newsAPI, address: address, feedKinds: kinds) { context in
            ServiceSources(feeds: NewsAPISource(context: context))
        }
        service.options = [.country, .categories, .recency, .newsAPIKey, .newsAPIBudget]
        service.defaultTabs = { options in
            options[.newsAPIKey] == nil ? [] : [Feed(.headlines), Feed(.digest)]
        }
        // Each search spends budget, so wait for a longer pause and at least three characters.
        let search = SearchDescription(
            kind: .articles, tabKind: .articles, prompt: "Articles",
            invitation: [
                "Type to search NewsAPI's articles.",
                "Each search spends one request: it is sent after a pause, or on \(keyOf: .accept).",
            ], pause: 0.6, shortestAutomaticQuery: 3, isMetered: true)
        service.searches = [search]
        return service
    }
}

extension FeedKind {
    package static let headlines: FeedKind = FeedKind(
        service: .newsAPI, name: "headlines",
        argument: Argument("CATEGORY", isOptional: true, choices: NewsCategory.names, ignoresCase: true),
        summary: "World news from NewsAPI, with a key", order: .newestFirst, pace: .metered, wording: newsWording)

    package static let articles: FeedKind = FeedKind(
        service: .newsAPI, name: "articles", argument: Argument("WORDS"), summary: "NewsAPI search",
        order: .newestFirst, pace: .metered, wording: searchWording)

    package static let publisher: FeedKind = FeedKind(
        service: .newsAPI, name: "source", argument: Argument("ID", ignoresCase: true),
        summary: "One NewsAPI publisher", order: .newestFirst, pace: .metered, wording: newsWording)

    package static let digest: FeedKind = FeedKind(
        service: .newsAPI, name: "digest", summary: "NewsAPI headlines, in a section for each category",
        order: .sections,
        pace: .metered, wording: newsWording)

    private static var newsWording: Wording {
        Wording(outage: "NewsAPI is not answering", outageAdvice: "\(keyOf: .refresh) tries again.")
    }

    private static var searchWording: Wording {
        var wording = newsWording
        wording.loading = "Searching…"
        wording.outageAdvice = "then search again."
        wording.empty = { words in ["No results for “\(words)”.", "Try fewer or other words."] }
        return wording
    }
}
