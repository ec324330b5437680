/// What the user has seen, read, saved and been told. Kept apart from content, and for longer.
package struct Marks: Equatable, Sendable {
    package static let recapLength: Int = 500
    package static let alertsKept: Int = 200

    package var unseen: [Feed: Set<StoryID>] = [:]
    /// Opened stories, with their comment count at the time.
    package var read: [StoryID: Int] = [:]
    package var saved: [StoryID: Timestamp] = [:]
    package var follows: [StoryID: Follow] = [:]
    /// Oldest first.
    package var alerts: [Alert] = []
    package var recap: [StoryID: RecapEntry] = [:]

    package init() {}

    package var waitingAlerts: [Alert] { alerts.filter { !$0.isVisited } }

    package var savedIDs: [StoryID] { saved.sorted { ($0.value, $0.key.text) > ($1.value, $1.key.text) }.map(\.key) }

    package var recapIDs: [StoryID] {
        recap.sorted {
            ($1.value.reachedAt, $0.value.bestRank, $0.key.item ?? 0) < (
                $0.value.reachedAt, $1.value.bestRank, $1.key.item ?? 0
            )
        }.map(\.key)
    }

    /// The stories that must be at hand even when no list holds them.
    package var namedIDs: Set<StoryID> { Set(saved.keys).union(recap.keys).union(waitingAlerts.map(\.story)) }

    package func isFollowing(_ story: StoryID, at time: Timestamp) -> Bool {
        follows[story].map { $0.until > time } ?? false
    }

    package func alert(for story: StoryID, _ reason: Alert.Reason) -> Alert? {
        alerts.last { $0.story == story && $0.reason == reason }
    }

    package mutating func apply(_ change: MarkChange) {
        switch change {
        case .arrived(let feed, let ids, _): unseen[feed, default: []].formUnion(ids)
        case .seen(let feed, let ids): unseen[feed]?.subtract(ids)
        case .read(let id, let comments, _): read[id] = comments
        case .unread(let id): read[id] = nil
        case .saved(let id, let time): saved[id] = saved[id] ?? time
        case .unsaved(let id): (saved[id], follows[id]) = (nil, nil)
        case .followed(let id, let follow): follows[id] = follow
        case .unfollowed(let id): follows[id] = nil
        case .alerted(let alert):
            alerts =
                alerts.filter { $0.story != alert.story || $0.reason != alert.reason }.suffix(Self.alertsKept - 1) + [
                    alert
                ]
        case .visitedAlerts(let id):
            for index in alerts.indices where alerts[index].story == id { alerts[index].isVisited = true }
        case .reachedFrontPage(let id, let entry):
            let best = min(entry.bestRank, recap[id]?.bestRank ?? .max)
            recap[id] = RecapEntry(reachedAt: recap[id]?.reachedAt ?? entry.reachedAt, bestRank: best)
            if recap.count > Self.recapLength, let oldest = recap.min(by: { $0.value.reachedAt < $1.value.reachedAt }) {
                recap[oldest.key] = nil
            }
        }
    }
}

package enum MarkChange: Equatable, Sendable {
    case arrived(Feed, [StoryID], at: Timestamp)
    case seen(Feed, [StoryID])
    case read(StoryID, comments: Int, at: Timestamp)
    case unread(StoryID)
    case saved(StoryID, at: Timestamp)
    case unsaved(StoryID)
    case followed(StoryID, Follow)
    case unfollowed(StoryID)
    case alerted(Alert)
    case visitedAlerts(StoryID)
    case reachedFrontPage(StoryID, RecapEntry)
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
    package let bestRank: Int

    package init(reachedAt: Timestamp, bestRank: Int) {
        self.reachedAt = reachedAt
        self.bestRank = bestRank
    }
}
