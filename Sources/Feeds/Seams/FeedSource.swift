/// Gives feeds their ordered ids, the stories that come with them, and when they are next due.
package protocol FeedSource: Sendable {
    func poll(_ request: PollRequest) async -> Poll

    /// Signs of life and of change. It ends when the connection does.
    func signals(for feed: Feed) -> AsyncStream<StreamSignal>
}

extension FeedSource {
    package func signals(for feed: Feed) -> AsyncStream<StreamSignal> { AsyncStream { $0.finish() } }
}

package enum StreamSignal: Sendable { case changed, alive }

package struct PollRequest: Equatable, Sendable {
    /// How much the user wants the answer, for sources that have to choose.
    package enum Urgency: Sendable { case background, onScreen, searched, demanded }

    package var feed: Feed
    package var preferences: NewsPreferences
    package var urgency: Urgency
    /// From the last listing; the source answers with none while it holds.
    package var validator: String?
    package var page: Int = 0

    package init(feed: Feed, preferences: NewsPreferences = NewsPreferences(), urgency: Urgency = .onScreen) {
        self.feed = feed
        self.preferences = preferences
        self.urgency = urgency
    }
}

/// With neither a listing nor a failure, nothing has changed. With both, the listing is the last good one.
package struct Poll: Sendable {
    package var listing: Listing?
    package var failure: Failure?
    package var allowance: Allowance?

    package init(listing: Listing? = nil, failure: Failure? = nil, allowance: Allowance? = nil) {
        self.listing = listing
        self.failure = failure
        self.allowance = allowance
    }
}

package struct Listing: Sendable {
    package var ids: [StoryID]
    package var stories: [Story] = []
    package var validator: String?
    package var hasMorePages: Bool = false
    package var sections: [FeedSection] = []
    /// Why there are no stories, if the source knows.
    package var explanation: String?
    /// Listings of different editions, such as two countries, are not compared for arrivals.
    package var edition: String = ""

    package init(ids: [StoryID], validator: String? = nil) {
        self.ids = ids
        self.validator = validator
    }

    /// Keeps the first of any story that is there twice.
    package init(stories: [Story]) {
        var seen: Set<StoryID> = []
        self.stories = stories.filter { seen.insert($0.id).inserted }
        ids = self.stories.map(\.id)
    }
}

package struct FeedSection: Equatable, Sendable {
    package let title: String
    package let ids: [StoryID]
    /// Why it is empty or out of date.
    package let note: String?
    package let hasFailed: Bool

    package init(title: String, ids: [StoryID], note: String?, hasFailed: Bool) {
        self.hasFailed = hasFailed
        self.title = title
        self.ids = ids
        self.note = note
    }
}

package struct Allowance: Equatable, Sendable {
    package let requestsLeft: Int
    /// Nil while no automatic request could succeed.
    package let nextRefresh: Timestamp?

    package init(requestsLeft: Int, nextRefresh: Timestamp?) {
        self.requestsLeft = requestsLeft
        self.nextRefresh = nextRefresh
    }
}
