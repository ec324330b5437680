import Scheduling
import Text

/// A heading in a feed, and the stories below it.
package struct FeedSection: Equatable, Sendable {
    package let title: String
    package let ids: [StoryID]
    /// Why it is empty or out of date.
    package let note: Message?
    package let hasFailed: Bool

    package init(title: String, ids: [StoryID], note: Message?, hasFailed: Bool) {
        self.title = title
        self.ids = ids
        self.note = note
        self.hasFailed = hasFailed
    }
}

/// What a metered service still permits.
package struct Allowance: Equatable, Sendable {
    package let requestsLeft: Int
    /// On the wall clock, since all panes share it. Nil while no automatic request could succeed.
    package let nextRefresh: Timestamp?

    package init(requestsLeft: Int, nextRefresh: Timestamp?) {
        self.requestsLeft = requestsLeft
        self.nextRefresh = nextRefresh
    }
}
