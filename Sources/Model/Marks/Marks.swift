import NewsbellPlatform

/// What the user has done with one story.
package struct StoryState: Equatable, Sendable {
    package var isRead: Bool = false
    /// The comment count when the story was read. Nil if it was not loaded then, or was read through its link.
    package var commentsRead: Int?
    package var isHidden: Bool = false
    package var savedAt: Timestamp?
    /// Set while the story is in the recap.
    package var bestRank: Int?

    package init() {}

    package var isSaved: Bool { savedAt != nil }
}

/// The part of the library's marks that a reader needs now. Its size does not depend on the library's.
package struct Marks: Equatable, Sendable {
    package static let alertsKept: Int = 200

    /// For loaded and listed stories only. A story that has been looked up has an entry, even if it has no marks.
    package var states: [StoryID: StoryState] = [:]
    /// By feed name. For a paged list, only the loaded rows are here.
    package var unseen: [String: Set<StoryID>] = [:]
    package var follows: [StoryID: Follow] = [:]
    /// The latest alerts, oldest first.
    package var alerts: [Alert] = []
    package var sitting: Sitting = Sitting()

    package init() {}

    package subscript(id: StoryID) -> StoryState {
        get { states[id] ?? StoryState() }
        set { states[id] = newValue }
    }

    package var waitingAlerts: [Alert] { alerts.filter { !$0.isVisited } }

    package func unseen(in feed: Feed) -> Set<StoryID> {
        unseen[feed.name] ?? []
    }

    package func isFollowing(_ story: StoryID, at time: Timestamp) -> Bool {
        guard let follow = follows[story] else { return false }
        return follow.until > time
    }

    package func alert(for story: StoryID, _ reason: Alert.Reason) -> Alert? {
        alerts.last { $0.story == story && $0.reason == reason }
    }

    package func latestAlert(for story: StoryID) -> Alert? {
        alerts.last { $0.story == story }
    }

    /// Shows a change before the library has written it. The library adds its effect on other stories.
    package mutating func apply(_ change: MarkChange) {
        switch change {
        case .read(let story, let comments, _):
            self[story.id].isRead = true
            self[story.id].commentsRead = comments
        case .unread(let story):
            self[story.id].isRead = false
            self[story.id].commentsRead = nil
        case .hidden(let story, _):
            self[story.id].isHidden = true
        case .shownAgain(let story):
            self[story.id].isHidden = false
        case .saved(let story, let time):
            self[story.id].savedAt = self[story.id].savedAt ?? time
        case .unsaved(let story):
            self[story.id].savedAt = nil
            follows[story.id] = nil
        case .followed(let id, let follow):
            follows[id] = follow
        case .unfollowed(let story):
            follows[story.id] = nil
        case .countedComments(let id, let count):
            follows[id]?.comments = count
        case .arrived(let feed, let ids, _), .unseen(let feed, let ids):
            unseen[feed, default: []].formUnion(ids)
        case .seen(let feed, let ids):
            unseen[feed]?.subtract(ids)
        case .alerted(let alert):
            alerts = (alerts.filter { $0.subject != alert.subject } + [alert]).suffix(Self.alertsKept)
        case .visitedAlerts(let id):
            for index in alerts.indices where alerts[index].story == id {
                alerts[index].isVisited = true
            }
        case .reachedFrontPage(let id, let rank, _):
            self[id].bestRank = min(rank, self[id].bestRank ?? rank)
        case .pressedKey(let time):
            sitting.noteKey(at: time)
        case .visited, .markedList, .unmarkedList, .announced, .openedDiscussion, .discussionPlace, .articlePlace,
            .folded, .requested:
            break
        }
    }
}
