import NewsbellModel
import NewsbellPlatform
import NewsbellText

package struct PollRequest: Equatable, Sendable {
    /// How much the user wants the answer, for sources that have to choose.
    package enum Urgency: Sendable {
        /// For a tab that is not in front.
        case background
        case onScreen
        /// For a search or a command, which ask once.
        case oneOff
        /// The user has asked for a refresh.
        case demanded
    }

    package let feed: Feed
    package let urgency: Urgency
    /// The feeds that refresh by themselves, and so share any budget.
    package let tabs: [Feed]
    package let options: ServiceOptions
    /// From the last listing. If the list is unchanged, the source answers with no listing.
    package var validator: String?
    /// The last listing's ids, if nobody is looking past its front page. The source may then leave the rest as it is.
    package var idsToUpdate: [StoryID]?
    package var page: Int = 0
    /// The last answer had a `progress`, and this asks for the next part of the same refresh.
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

/// With neither a listing nor a failure, nothing has changed. With both, the listing is the last good one.
package struct Poll: Sendable {
    package var listing: Listing?
    package var failure: Failure?
    package var allowance: Allowance?
    /// Set while more of this refresh is to come.
    package var progress: RefreshProgress?
    package var problems: [FeedProblem] = []
    /// Set if nothing could be reached, and the listing is a copy that the source has kept since then.
    package var copyTime: Timestamp?
    /// Stories that the source knows to have changed, though it has not fetched them.
    package var changedStories: [StoryID] = []
    /// For a feed on its own schedule.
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
    /// For a feed of one person's items.
    package var profile: Profile?
    /// Why there are no stories, if the source knows.
    package var explanation: Message?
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
