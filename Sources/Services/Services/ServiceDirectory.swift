import Feeds
import HackerNews
import NewsbellHTTP

/// Sends each feed to the service that has it.
package struct ServiceDirectory: FeedSource {
    package struct Addresses: Sendable {
        package var hackerNews: String = HackerNewsClient.defaultBaseURL
        package var search: String = "https://hn.algolia.com/api/v1/"
        package var newsAPI: String = "https://newsapi.org/v2/"

        package init() {}
    }

    package let hackerNews: HackerNewsSource
    package let newsAPI: NewsAPISource
    package let pictures: PictureDownloader
    private let search: AlgoliaSource

    package init(
        addresses: Addresses, account: NewsAPIAccount, transport: any HTTPTransport, ledger: any RequestLedger,
        clock: any WallClock, retries: RetryPolicy = .standard
    ) {
        let service = JSONClient(transport: transport, retries: retries)
        hackerNews = HackerNewsSource(client: FirebaseAPI(baseURL: addresses.hackerNews, client: service))
        search = AlgoliaSource(baseURL: addresses.search, service: service, clock: clock)
        let client = NewsAPIClient(
            baseURL: addresses.newsAPI, account: account, transport: transport, ledger: ledger, clock: clock,
            retries: retries)
        newsAPI = NewsAPISource(client: client, tabs: account.tabs, clock: clock)
        pictures = PictureDownloader(transport: transport)
    }

    package func poll(_ request: PollRequest) async -> Poll {
        await source(of: request.feed).poll(request)
    }

    package func signals(for feed: Feed) -> AsyncStream<StreamSignal> {
        source(of: feed).signals(for: feed)
    }

    private func source(of feed: Feed) -> any FeedSource {
        switch feed {
        case .news, .top, .best, .ask, .show, .jobs, .recap, .saved: hackerNews
        case .search, .lookup: search
        case .headlines, .articles, .source, .digest: newsAPI
        }
    }
}
