import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Everything that the screens know about the feeds at one moment.
///
/// What has not changed shares its storage with the snapshot before, so it costs nothing to make or to compare.
package struct Snapshot: Equatable, Sendable {
    package var feeds: [Feed: FeedSnapshot] = [:]
    package var stories: StoryTable = StoryTable()
    package var marks: Marks = Marks()
    /// A running count, so that a skipped snapshot loses no bell.
    package var bells: Int = 0
    package var storeWarning: String?
    /// Saves that the store has failed to write so far.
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
    package var rows: [FeedRow] = []
    package var unseen: Set<StoryID> = []
    package var moves: [StoryID: RankMove] = [:]
    package var sections: [FeedSection] = []
    package var excerpts: [StoryID: Excerpt] = [:]
    package var profile: Profile?
    package var mutedCount: Int = 0
    /// Those that the user has hidden, and with `hide-read` those that are read.
    package var hiddenCount: Int = 0
    package var isFiltered: Bool = false
    package var hasMorePages: Bool = false
    package var health: FeedHealth = .loading
    package var allowance: Allowance?
    package var progress: RefreshProgress?
    package var problems: [FeedProblem] = []
    /// Why there are no rows, if the service has said.
    package var explanation: Message?
    /// Why a story on screen or an arrival could not be fetched.
    package var storyFailure: Failure?

    package init() {}
}

package struct FeedRow: Equatable, Sendable {
    package let id: StoryID
    /// Its place in the service's list, from 1, counting stories that have no row.
    package let rank: Int
    /// Set for a row that is there only because what is hidden is being shown.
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
    /// The service has not confirmed what is shown.
    case loading
    case current
    /// `retryAt` is nil while a retry is under way, or if none is planned.
    case failing(since: Timestamp, retryAt: Instant?, Failure)
}
