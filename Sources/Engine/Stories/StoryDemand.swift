import NewsbellModel
import NewsbellPlatform

struct WantedStory: Equatable {
    let id: StoryID
    /// The maximum age of the loaded copy. Nil accepts any age.
    var maximumAge: Seconds?
    var isFollowed: Bool = false
}

/// The stories that should be loaded now, most urgent first.
struct StoryDemand {
    /// The number of rows above and below the screen whose stories are prefetched.
    private static let rowsAhead: Int = 15
    private static let mostFiltered: Int = 1000
    private static let onScreenAge: Seconds = 5 * .minute
    private static let followedAge: Seconds = 2 * .minute

    private(set) var stories: [WantedStory] = []
    /// True if the services should be polled for changed stories.
    private(set) var needsHints: Bool

    init(stories: [WantedStory], needsHints: Bool) {
        self.stories = stories
        self.needsHints = needsHints
    }

    init(_ news: NewsState, arrivals: [PendingArrival], now: Timestamp) {
        let front = news.attention.feed
        let watchesNumbers = news.configuration.alerts.contains(where: \.hasThreshold)
        needsHints = watchesNumbers || (news.attention.showsRows && front.has(.hasChangingStories))

        let arrivalsInFront = arrivals.lazy.filter { $0.feed == front }.prefix(Feed.frontPageLength)
        want(arrivalsInFront.map(\.id))
        if news.attention.showsRows {
            wantRows(of: news.ids(in: front), news)
        }
        want(arrivals.map(\.id))
        // A filter can test only loaded stories.
        if news.attention.filter != nil {
            want(news.ids(in: front).prefix(Self.mostFiltered))
        }
        let followed = news.marks.follows.keys.filter { news.marks.isFollowing($0, at: now) }
        stories += followed.map { WantedStory(id: $0, maximumAge: Self.followedAge, isFollowed: true) }

        // Leave the connections to the first screen until the feed in front has loaded.
        guard news.poller.hasFrontAnswered else { return }
        for list in news.poller.lists where news.poller.selection.isTracked(list.feed) {
            if watchesNumbers {
                wantFresh(list.frontPage, in: list.feed, news)
            }
            if list.feed.has(.isRecapSource), news.configuration.tabs.contains(.recap) {
                want(list.frontPage)
            }
        }
    }

    private mutating func wantRows(of ids: [StoryID], _ news: NewsState) {
        let visible = news.attention.visibleRows
        let places = visible.compactMap(ids.firstIndex)
        guard let first = places.min(), let last = places.max() else {
            // Nothing has been drawn yet, and the first paint will show the top of the list.
            wantAhead(ids.prefix(Feed.frontPageLength), news)
            return
        }
        // Stories between the visible rows have just arrived and will be drawn next. But if a visible row has moved far
        // away, do not fetch the whole range in between.
        let isTogether = last - first < visible.count * 2 + Self.rowsAhead
        let rows = isTogether ? ids[first...last] : visible[...]
        if news.attention.isCovered {
            want(rows)
        } else {
            wantFresh(rows, in: news.attention.feed, news)
        }
        wantAhead(ids[last...].dropFirst().prefix(Self.rowsAhead), news)
        wantAhead(ids[..<first].suffix(Self.rowsAhead).reversed(), news)
    }

    /// A muted story's score and comment count are not shown, so they are refreshed only if they can unmute it.
    private mutating func wantFresh(_ ids: ArraySlice<StoryID>, in feed: Feed, _ news: NewsState) {
        let canComeBack = news.configuration.mutes.contains(where: \.hasThreshold)
        want(ids.filter { canComeBack || !news.isMuted($0, in: feed) }, maximumAge: Self.onScreenAge)
    }

    /// Off-screen stories may be of any age. Muted ones are refreshed, as they may belong on screen by now.
    private mutating func wantAhead(_ ids: some Collection<StoryID>, _ news: NewsState) {
        want(ids)
        let muted = ids.filter { news.isMuted($0, in: news.attention.feed) }
        wantFresh(muted[...], in: news.attention.feed, news)
    }

    private mutating func want(_ ids: some Sequence<StoryID>, maximumAge: Seconds? = nil) {
        stories += ids.map { WantedStory(id: $0, maximumAge: maximumAge) }
    }
}
