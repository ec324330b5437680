import NewsbellPlatform

package enum MarkChange: Equatable, Sendable {
    case arrived(feed: String, [StoryID], at: Timestamp)
    case seen(feed: String, [StoryID])
    /// Takes back a `seen`.
    case unseen(feed: String, [StoryID])
    case hidden(StoryID, at: Timestamp)
    case shownAgain(StoryID)
    case read(StoryID, comments: Int, at: Timestamp)
    case unread(StoryID)
    case saved(StoryID, at: Timestamp)
    case unsaved(StoryID)
    case followed(StoryID, Follow)
    case unfollowed(StoryID)
    /// The user has seen, or been told of, this many comments on a followed story.
    case countedComments(StoryID, Int)
    case alerted(Alert)
    case visitedAlerts(StoryID)
    case reachedFrontPage(StoryID, RecapEntry)
    case pressedKey(at: Timestamp)

    /// The story that the user chose to mark. Nil for the marks that the reader makes by itself.
    package var chosenStory: StoryID? {
        switch self {
        case .read(let id, _, _), .unread(let id), .saved(let id, _), .unsaved(let id), .followed(let id, _),
            .unfollowed(let id), .hidden(let id, _), .shownAgain(let id):
            id
        case .arrived, .seen, .unseen, .countedComments, .alerted, .visitedAlerts, .reachedFrontPage, .pressedKey: nil
        }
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

package struct RecapEntry: Equatable, Sendable {
    package let reachedAt: Timestamp
    package var bestRank: Int

    package init(reachedAt: Timestamp, bestRank: Int) {
        self.reachedAt = reachedAt
        self.bestRank = bestRank
    }
}
