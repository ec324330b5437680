import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    package static let hackerNews: ServiceID = ServiceID("hn")
}

extension ServiceDescription {
    package static var hackerNews: ServiceDescription {
        let feeds = HackerNewsList.allCases.map(\.feed)
        let address = Address(standard: HackerNewsClient.defaultBaseURL, variable: "NEWSBELL_HN_URL")
        var service = ServiceDescription(id: .hackerNews, address: address, feedKinds: feeds.map(\.kind)) { context in
            let api = FirebaseAPI(context: context)
            let items = HackerNewsItems(api: api, lineage: CommentLineage(api: api))
            return ServiceSources(feeds: HackerNewsLists(api: api), stories: items, discussions: items)
        }
        service.defaultTabs = { _ in Array(feeds.prefix(3)) }
        service.site = .hackerNews
        return service
    }
}

extension DiscussionSite {
    fileprivate static let hackerNews: DiscussionSite = DiscussionSite(title: "Hacker News", ids: .numbers, post: item)
    { post, _ in
        DiscussionLink(hackerNewsItem: post.number ?? 0).url
    }

    /// Reads `item?id=STORY` or `item?id=STORY#COMMENT`, which is often pasted without its scheme or host.
    private static func item(at text: String) -> (post: PostID, comment: PostID?)? {
        let host = "news.ycombinator.com"
        guard
            let address = WebAddress(text)
                ?? WebAddress(String(text.trimmingPrefix(host)), relativeTo: "https://\(host)/"),
            address.site == host, address.path == "/item", let id = address.parameter("id").flatMap({ Int($0) }), id > 0
        else { return nil }
        return (.number(id), address.fragment.flatMap { Int($0) }.flatMap { $0 > 0 ? .number($0) : nil })
    }
}

extension FirebaseAPI {
    package init(context: ServiceContext) {
        let client = JSONClient(transport: context.transport, retries: context.retries)
        self.init(baseURL: context.address(of: .hackerNews), client: client)
    }
}

extension HackerNewsList {
    var feed: Feed {
        switch self {
        case .new:
            Self.feed(
                "news", summary: "The newest stories on Hacker News", aliases: ["new"], order: .newestFirst,
                extraTraits: [.isFollowedForAlerts])
        case .top:
            Self.feed(
                "top", summary: "The front page of Hacker News", order: .ranked,
                extraTraits: [.isRecapSource, .isFollowedForAlerts])
        case .best: Self.feed("best", summary: "The highest-voted recent stories on Hacker News", order: .ranked)
        case .ask: Self.feed("ask", summary: "Ask HN: questions to the readers", order: .ranked)
        case .show: Self.feed("show", summary: "Show HN: what the readers have made", order: .ranked)
        case .jobs: Self.feed("jobs", summary: "Job postings on Hacker News", order: .newestFirst)
        }
    }

    private static func feed(
        _ name: String, summary: String, aliases: [String] = [], order: FeedKind.Order,
        extraTraits: Set<FeedKind.Trait> = []
    ) -> Feed {
        let wording = FeedKind.Wording(
            outage: "Cannot reach Hacker News",
            outageAdvice: "newsbell keeps trying. To look around without one, run newsbell --demo.")
        let traits = extraTraits.union([.hasDiscussions, .hasChangingStories, .hasGrowingKeys, .neverEmpties])
        return Feed(
            FeedKind(
                service: .hackerNews, name: name, aliases: aliases,
                summary: summary,
                order: order, pace: .live, traits: traits, wording: wording))
    }
}
