import NewsbellModel
import NewsbellPlatform
import NewsbellText

package struct PollRequest: Equatable, Sendable {
    /// The priority of a poll, for sources that must ration their requests.
    package enum Urgency: Sendable {
        /// For a tab that is not in front.
        case background
        case onScreen
        /// For a search or a command, which polls only once.
        case oneOff
        /// The user has asked for a refresh.
        case demanded
    }

    package let feed: Feed
    package let urgency: Urgency
    /// The feeds that refresh automatically, and so share any request budget.
    package let tabs: [Feed]
    package let options: ServiceOptions
    /// The last listing's validator. If the list is unchanged, the source returns no listing.
    package var validator: String?
    /// The last listing's ids, if only its front page is in view. The source may then update just that part.
    package var idsToUpdate: [StoryID]?
    package var page: Int = 0
    /// True if the last response had a `progress`, and this request is for the next part of that refresh.
    package var continuesRefresh: Bool = false
    package var sitting: Sitting = Sitting()
    /// How many stories a command is going to print.
    package var limit: Int?

    package init(feed: Feed, urgency: Urgency, configuration: FeedConfiguration) {
        self.feed = feed
        self.urgency = urgency
        tabs = configuration.tabs
        options = configuration.options
    }
}

/// A poll's result. No listing and no failure means no change. With both, the listing is the last good one.
package struct Poll: Sendable {
    package var listing: Listing?
    package var failure: Failure?
    package var allowance: Allowance?
    /// Set while more of this refresh is to come.
    package var progress: RefreshProgress?
    package var problems: [FeedProblem] = []
    /// The time of the source's stored copy, if the service was unreachable and the listing is that copy.
    package var copyTime: Timestamp?
    /// Stories that the source knows to have changed, though it has not fetched them.
    package var changedStories: [StoryID] = []
    /// The time of the next poll, for a feed with its own schedule.
    package var nextPoll: Instant?

    package init(listing: Listing? = nil, failure: Failure? = nil) {
        self.listing = listing
        self.failure = failure
    }
}

package struct Listing: Sendable {
    package var ids: [StoryID]
    package var stories: [Story] = []
    package var validator: String?
    package var hasMorePages: Bool = false
    package var sections: [FeedSection] = []
    /// For a search, the passage that matched in each story.
    package var excerpts: [StoryID: Excerpt] = [:]
    /// The person's profile, for a feed of one person's items.
    package var profile: Profile?
    /// Why there are no stories, if the source knows.
    package var explanation: Message?
    /// Listings of different editions, such as two countries, are not compared for arrivals.
    package var edition: String = ""

    package init(ids: [StoryID], validator: String? = nil) {
        self.ids = ids
        self.validator = validator
    }

    /// Drops duplicate stories, keeping the first.
    package init(stories: [Story]) {
        var seen: Set<StoryID> = []
        self.stories = stories.filter { seen.insert($0.id).inserted }
        ids = self.stories.map(\.id)
    }
}
