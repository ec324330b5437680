import NewsbellModel

/// What the engine starts from.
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

/// What is on the screen.
package struct Attention: Equatable, Sendable {
    /// The feed in front. It need not be a tab.
    package let feed: Feed
    package var visibleRows: [StoryID] = []
    /// The part of a paged list that is wanted.
    package var anchor: ListAnchor = .top
    /// Stories that are open as an article or a discussion.
    package var openStories: [StoryID] = []
    /// Stories whose discussion is open. Their new comments need no alert.
    package var openDiscussions: Set<StoryID> = []
    /// False where no list is shown, so that only arrivals are fetched.
    package var showsRows: Bool = true
    /// Another screen lies over the rows, so their numbers can wait until it has gone.
    package var isCovered: Bool = false
    /// Gives rows to hidden, muted and read stories too.
    package var showsHidden: Bool = false
    /// Only the stories that match get rows.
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
    /// Marks the loaded rows that are named, and all others of a paged list. Unlike `markSeen`, this can be undone.
    case markAll(ListMark.Kind, Feed, [StoryID])
    case undo
    /// The library's file was written, perhaps by another process.
    case libraryChanged
    /// The user is at the reader.
    case noteKey
}

package enum MarkRequest: Sendable {
    case read, unread, toggleRead, toggleSaved, toggleFollowed, toggleHidden, visitAlerts
    /// Moves the story up in the history. Its mark stays, and with it the count of the comments gained since.
    case readAgain
}

/// News that must not be skipped, as a snapshot may be.
package enum Announcement: Equatable, Sendable {
    case arrival(Story, Feed)
    case alert(Alert, Story)
    /// The library has been asked to write a change that the user made, and has done so or not.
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
