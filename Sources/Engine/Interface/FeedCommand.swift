import NewsbellModel

/// What the engine starts from.
package struct EngineStart: Sendable {
    package let configuration: FeedConfiguration
    package let attention: Attention
    package let stored: StoredState

    package init(configuration: FeedConfiguration, attention: Attention, stored: StoredState) {
        self.configuration = configuration
        self.attention = attention
        self.stored = stored
    }
}

/// What the user has before their eyes.
package struct Attention: Equatable, Sendable {
    /// The feed in front. It need not be a tab.
    package let feed: Feed
    package var visibleRows: [StoryID] = []
    /// Stories whose discussion is open. Their new comments need no alert.
    package var openDiscussions: Set<StoryID> = []
    /// False where no list is shown, so that only arrivals are fetched.
    package var showsRows: Bool = true
    /// Another screen lies over the rows, so their numbers can wait until it has gone.
    package var isCovered: Bool = false
    /// Gives rows to the hidden, the muted and the read too.
    package var showsHidden: Bool = false
    /// Only the stories that match it get rows.
    package var filter: Rule?

    package init(feed: Feed) {
        self.feed = feed
    }
}

/// What the screens ask of the view model.
package enum FeedCommand: Equatable, Sendable {
    case attend(Attention)
    case configure(FeedConfiguration)
    case refresh
    case markSeen(Feed, [StoryID])
    case mark(MarkRequest, Story)
    /// Unlike `markSeen`, these two can be undone.
    case markAllSeen(Feed, [StoryID])
    case markAllRead(Feed, [StoryID])
    case undo
    /// The user is at the reader.
    case noteKey
}

package enum MarkRequest: Sendable {
    case read, unread, toggleRead, toggleSaved, toggleFollowed, toggleHidden, visitAlerts
    /// It moves up in the history. Its mark stays, and with it the count of the comments gained since.
    case readAgain
}

/// News that must not be skipped, as a snapshot may be.
package enum Announcement: Equatable, Sendable {
    case arrival(Story, Feed)
    case alert(Alert, Story)
    /// The store has been asked to write a change that the user made, and has done so or not.
    case receipt(UserChange, isStored: Bool)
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
