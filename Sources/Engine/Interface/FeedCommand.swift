import NewsbellModel

/// The engine's initial state.
package struct EngineStart: Sendable {
    package let configuration: FeedConfiguration
    package let attention: Attention
    /// An observer writes nothing to the library, so it never takes an alert's bell from a reader.
    package let isObserver: Bool

    package init(configuration: FeedConfiguration, attention: Attention, isObserver: Bool = false) {
        self.configuration = configuration
        self.attention = attention
        self.isObserver = isObserver
    }
}

/// Describes what is on screen, so that the engine knows what to load.
package struct Attention: Equatable, Sendable {
    /// The feed in front, which need not be a tab.
    package let feed: Feed
    package var visibleRows: [StoryID] = []
    /// The part of a paged list to load.
    package var anchor: ListAnchor = .top
    /// Stories that are open as an article or a discussion.
    package var openStories: [StoryID] = []
    /// Stories whose discussion is open, and whose new comments therefore need no alert.
    package var openDiscussions: Set<StoryID> = []
    /// False where no list is shown, so that only arrivals are fetched.
    package var showsRows: Bool = true
    /// True while another screen covers the rows. Scores and counts are not refreshed meanwhile.
    package var isCovered: Bool = false
    /// If true, hidden, muted and read stories get rows too.
    package var showsHidden: Bool = false
    /// Only the stories that match get rows.
    package var filter: Rule?

    package init(feed: Feed) {
        self.feed = feed
    }
}

/// A request from the screens to the view model.
package enum FeedCommand: Equatable, Sendable {
    case attend(Attention)
    case configure(FeedConfiguration)
    case refresh
    case markSeen(Feed, [StoryID])
    case mark(MarkRequest, Story)
    /// Marks the given loaded rows, and all unloaded rows of a paged list. Unlike `markSeen`, this can be undone.
    case markAll(ListMark.Kind, Feed, [StoryID])
    /// Marks all of a feed's entries read. The feed need not be in front.
    case markFeedRead(Feed, title: String, unreadCount: Int)
    /// Makes the closing of a tab the next step to undo.
    case noteClosedTab(Feed)
    case undo
    /// The library's file was written, perhaps by another process.
    case libraryChanged
    /// The user has pressed a key, and so is present.
    case noteKey
}

package enum MarkRequest: Sendable {
    case read, unread, toggleRead, toggleSaved, toggleFollowed, toggleHidden, visitAlerts
    /// Moves the story up in the history. The read mark stays, and with it the count of comments added since.
    case readAgain
}

/// An event that must be delivered, unlike a snapshot, which may be skipped.
package enum Announcement: Equatable, Sendable {
    case arrival(Story, Feed)
    case alert(Alert, Story)
    /// An alert for what happened while no reader ran, which neither rings nor notifies.
    case missedAlert(Alert, Story)
    /// Reports whether the library has written a change that the user made.
    case receipt(UserChange, isStored: Bool)
    /// The user has undone the closing of this tab.
    case reopenTab(Feed)
}

/// A change that the user is told about.
package enum UserChange: Equatable, Sendable {
    case saved
    case unsaved(wasFollowed: Bool)
    case followed
    case unfollowed
    case hidden, shownAgain
    case markedRead(count: Int)
    case undone(String)
    case nothingToUndo
}
