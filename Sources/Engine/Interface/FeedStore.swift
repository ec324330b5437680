import NewsbellModel
import NewsbellPlatform

/// What outlasts a run, shared with other panes. Calls take effect in the order in which they were made.
package protocol FeedStore: Sendable {
    /// Returns at once; the write follows.
    func record(_ changes: [StoreChange])

    /// Writes what is waiting, and tells what other panes have changed.
    func catchUp() async -> StoreNews

    /// Records the alert, unless any pane has raised its like since `quietSince`. Returns whether this one did.
    /// An alert that can ring takes over from a silent one.
    func claim(_ alert: Alert, quietSince: Timestamp) async -> Bool
}

package enum StoreChange: Equatable, Sendable {
    case mark(MarkChange)
    /// A story that the user's marks name. It is kept with them, whatever becomes of the cache.
    case keptStory(Story)
    /// The user has opened or read the story, so it goes into the history.
    case visited(Story, at: Timestamp)
    case list(feed: String, StoredList)
    case story(StoredStory)
    /// The lists of these feeds stay, however old they are.
    case prune(now: Timestamp, keptFeeds: [String])
}

/// What an earlier run, or another pane, has left.
package struct StoredState: Sendable {
    /// By the name of the feed.
    package var lists: [String: StoredList] = [:]
    package var stories: [StoredStory] = []
    package var marks: Marks = Marks()
    /// What the user should know about the store, such as that it is not saving.
    package var warning: String?

    package init() {}
}

package struct StoreNews: Sendable {
    /// The marks and the stories that they name, if they may have changed.
    package let stored: StoredState?
    package let warning: String?
    /// Whether any of the user's marks are still waiting to be written.
    package let isBehind: Bool

    package init(stored: StoredState?, warning: String?, isBehind: Bool) {
        self.stored = stored
        self.warning = warning
        self.isBehind = isBehind
    }
}

package struct StoredList: Equatable, Sendable {
    package var ids: [StoryID] = []
    /// Stories that have left the part of the list where arrivals count. Coming back is no arrival.
    package var former: [StoryID] = []
    /// The number or the time of the oldest story. An older one is filling a gap, not arriving.
    package var oldest: Int?
    package var validator: String?
    package var edition: String = ""

    package init() {}
}

package struct StoredStory: Equatable, Sendable {
    package let story: Story
    package let validator: String?

    package init(story: Story, validator: String?) {
        self.story = story
        self.validator = validator
    }
}
