import NewsbellPlatform

/// One change to the library.
package enum MarkChange: Equatable, Sendable {
    case read(StoryIdentity, comments: Int?, at: Timestamp)
    /// Also takes the story out of the history.
    case unread(StoryIdentity)
    case hidden(StoryIdentity, at: Timestamp)
    case shownAgain(StoryIdentity)
    /// Puts the story at the top of the history.
    case visited(Story, at: Timestamp)
    case saved(Story, at: Timestamp)
    case unsaved(Story)
    case followed(StoryID, Follow)
    case unfollowed(Story)
    case markedList(ListMark)
    case unmarkedList(ListMark)
    case discussionPlace(StoryID, DiscussionPlace)
    case articlePlace(url: String, ArticlePlace)

    case arrived(feed: String, [StoryID], at: Timestamp)
    case seen(feed: String, [StoryID])
    /// Undoes `seen`.
    case unseen(feed: String, [StoryID])
    /// A feed's entries up to this number have been checked for alerts.
    case announced(feed: String, upTo: Int)
    /// The user has seen, or been told of, this many comments on a followed story.
    case countedComments(StoryID, Int)
    case alerted(Alert)
    case visitedAlerts(StoryID)
    case reachedFrontPage(StoryID, rank: Int, at: Timestamp)
    case openedDiscussion(StoryID, at: Timestamp, newestAtFirstVisit: Int?)
    case pressedKey(at: Timestamp)
    /// A group of subscriptions was folded or unfolded.
    case folded(group: String, Bool)
    /// A change of subscription for the sync server.
    case requested(ServerRequest)

    /// False for the reader's own bookkeeping, which may be dropped when the disk is full.
    package var isByUser: Bool {
        switch self {
        case .read, .unread, .hidden, .shownAgain, .visited, .saved, .unsaved, .followed, .unfollowed, .markedList,
            .unmarkedList, .discussionPlace, .articlePlace, .requested:
            true
        case .arrived, .seen, .unseen, .announced, .countedComments, .alerted, .visitedAlerts, .reachedFrontPage,
            .openedDiscussion, .pressedKey, .folded:
            false
        }
    }
}

extension Story {
    /// The changes for opening this story, or marking it read.
    package func reading(at time: Timestamp) -> [MarkChange] {
        [.read(identity, comments: comments ?? 0, at: time), .visited(self, at: time)]
    }
}

/// A mark on every row of a paged list, loaded or not.
package struct ListMark: Equatable, Sendable {
    package enum Kind: Sendable { case read, seen }

    package let kind: Kind
    package let query: ListQuery
    /// Entries that were stored after this one are spared, since the user has not been shown them.
    package let newestEntry: Int
    package let time: Timestamp
    /// If set, only older entries are marked.
    package var before: Timestamp?
    /// Tags the rows that this mark changed, so that it can be undone.
    package let batch: Int = .random(in: 1...Int.max)

    package init(_ kind: Kind, query: ListQuery, newestEntry: Int, at time: Timestamp) {
        self.kind = kind
        self.query = query
        self.newestEntry = newestEntry
        self.time = time
    }
}

package struct Follow: Equatable, Sendable {
    package let until: Timestamp
    /// The comment count that the user has seen or been told of.
    package var comments: Int

    package init(until: Timestamp, comments: Int) {
        self.until = until
        self.comments = comments
    }
}
