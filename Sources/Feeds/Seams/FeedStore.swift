/// What outlasts a run, shared with other panes. Calls take effect in the order they were made.
package protocol FeedStore: Sendable {
    /// Returns at once; the write follows.
    func record(_ changes: [StoreChange])

    func catchUp() async -> StoreNews

    /// Records the alert, unless any pane has raised its like since `quietSince`. True if this one did.
    /// An alert that can ring takes over from a silent one.
    func claim(_ alert: Alert, quietSince: Timestamp) async -> Bool

    func visit(to discussion: Int) async -> Visit?
}

package enum StoreChange: Sendable {
    case mark(MarkChange)
    case list(Feed, StoredList)
    case story(StoredStory)
    case discussion(StoredDiscussion)
    case place(discussion: Int, DiscussionPlace)
    case prune(now: Timestamp)
}

/// What an earlier run left.
package struct Memory: Sendable {
    package var lists: [Feed: StoredList] = [:]
    package var stories: [StoredStory] = []
    package var marks: Marks = Marks()

    package init() {}
}

package struct StoreNews: Sendable {
    /// The marks and the stories they name, if another pane may have changed them.
    package let memory: Memory?
    /// What the user should know about the store, such as that it is not saving.
    package let warning: String?

    package init(memory: Memory?, warning: String?) {
        self.memory = memory
        self.warning = warning
    }
}

package struct StoredList: Equatable, Sendable {
    package var ids: [StoryID] = []
    /// Stories that have left the part of the list where arrivals count; coming back is no arrival.
    package var former: [StoryID] = []
    /// The id or time of the oldest story; an older one is filling a gap, not arriving.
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

/// What the last visit to a discussion left. Its content is pruned sooner than the rest.
package struct Visit: Sendable {
    package let story: Story?
    package let comments: [Comment]
    package let newestSeen: Int?
    package let place: DiscussionPlace?

    package init(story: Story?, comments: [Comment], newestSeen: Int?, place: DiscussionPlace?) {
        self.story = story
        self.comments = comments
        self.newestSeen = newestSeen
        self.place = place
    }
}

package struct StoredDiscussion: Sendable {
    package let story: Story
    package let comments: [Comment]
    package let visitedAt: Timestamp
    /// The highest comment id at the last visit. Ids only grow, so any above it is new.
    package let newestSeen: Int?

    package init(story: Story, comments: [Comment], visitedAt: Timestamp, newestSeen: Int?) {
        self.story = story
        self.comments = comments
        self.visitedAt = visitedAt
        self.newestSeen = newestSeen
    }
}
