import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Everything that the screens know about the feeds at one moment.
package struct Snapshot: Equatable, Sendable {
    package var feeds: [Feed: FeedSnapshot] = [:]
    package var stories: [StoryID: Story] = [:]
    /// For a story whose link is loaded from another discussion site too, that site.
    package var otherSites: [StoryID: ServiceID] = [:]
    package var marks: Marks = Marks()
    /// A running count, so that a skipped snapshot loses no bell.
    package var bells: Int = 0
    package var libraryWarning: String?
    /// Increases when `forget` has run, so that a screen drops any history that it still shows.
    package var erasures: Int = 0
    package var hasSaves: Bool = false
    /// Saves that the library has failed to write so far.
    package var unwrittenSaves: Set<StoryID> = []

    package init() {}

    /// Oldest first.
    package var waitingAlerts: [(alert: Alert, story: Story)] {
        marks.waitingAlerts.compactMap { alert in
            stories[alert.story].map { (alert: alert, story: $0) }
        }
    }

    package subscript(feed: Feed) -> FeedSnapshot { feeds[feed] ?? FeedSnapshot() }
}

package struct FeedSnapshot: Equatable, Sendable {
    /// For a paged list, only the loaded rows.
    package var rows: [FeedRow] = []
    /// The unseen stories among `rows`.
    package var unseen: Set<StoryID> = []
    package var extent: ListExtent = ListExtent()
    package var moves: [StoryID: RankMove] = [:]
    package var sections: [FeedSection] = []
    package var excerpts: [StoryID: Excerpt] = [:]
    package var profile: Profile?
    package var mutedCount: Int = 0
    /// The number of stories that the user has hidden, including read stories under `hide-read`.
    package var hiddenCount: Int = 0
    package var isFiltered: Bool = false
    package var hasMorePages: Bool = false
    package var health: FeedHealth = .loading
    package var allowance: Allowance?
    package var progress: RefreshProgress?
    package var problems: [FeedProblem] = []
    /// The service's explanation for an empty list, if any.
    package var explanation: Message?
    /// Why a story on screen or an arrival could not be fetched.
    package var storyFailure: Failure?

    package init() {}

    package var unseenCount: Int { extent.unseenBefore + unseen.count + extent.unseenAfter }

    /// The length of the whole list. Nil while a paged list is still being counted.
    package var rowCount: Int? {
        extent.rowCount(loaded: rows.count)
    }
}

package struct FeedRow: Equatable, Sendable {
    package let id: StoryID
    /// The row's place in the service's list, from 1, counting stories that have no row.
    package let rank: Int
    /// Set for a row that appears only because hidden stories are being shown.
    package var hiddenBecause: String?

    package init(id: StoryID, rank: Int) {
        self.id = id
        self.rank = rank
    }
}

package struct RankMove: Equatable, Sendable {
    /// Positive for a climb.
    package let places: Int
    package let until: Instant

    package init(places: Int, until: Instant) {
        self.places = places
        self.until = until
    }
}

package enum FeedHealth: Equatable, Sendable {
    /// The service has not confirmed the rows yet.
    case loading
    case current
    /// `retryAt` is nil while a retry is under way, or if none is planned.
    case failing(since: Timestamp, retryAt: Instant?, Failure)
}
