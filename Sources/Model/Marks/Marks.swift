import NewsbellPlatform

/// What the user has seen, read, saved and been told. It is kept apart from content, and for longer.
package struct Marks: Equatable, Sendable {
    package static let recapLength: Int = 500
    package static let alertsKept: Int = 200
    /// For a story that is marked read before it has loaded. No story ever has more, so none shows as gained.
    package static let unknownCommentCount: Int = 9_999_999

    /// By the name of the feed.
    package var unseen: [String: Set<StoryID>] = [:]
    package var read: ReadTable = ReadTable()
    package var hidden: Set<StoryID> = []
    package var saved: [StoryID: Timestamp] = [:]
    package var follows: [StoryID: Follow] = [:]
    /// Oldest first.
    package var alerts: [Alert] = []
    package var recap: [StoryID: RecapEntry] = [:]
    package var sitting: Sitting = Sitting()

    package init() {}

    package var waitingAlerts: [Alert] { alerts.filter { !$0.isVisited } }

    /// Latest first.
    package var savedIDs: [StoryID] {
        let sorted = saved.sorted { first, second in
            if first.value != second.value { return first.value > second.value }
            return first.key.key > second.key.key
        }
        return sorted.map(\.key)
    }

    /// Latest first, and by rank among those that came together.
    package var recapIDs: [StoryID] {
        let sorted = recap.sorted { first, second in
            if first.value.reachedAt != second.value.reachedAt { return first.value.reachedAt > second.value.reachedAt }
            if first.value.bestRank != second.value.bestRank { return first.value.bestRank < second.value.bestRank }
            return first.key.key > second.key.key
        }
        return sorted.map(\.key)
    }

    /// The stories that must be at hand even when no list holds them.
    package var neededStories: Set<StoryID> {
        Set(saved.keys).union(recap.keys).union(alerts.map(\.story))
    }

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

    package mutating func apply(_ change: MarkChange) {
        switch change {
        case .hidden(let id, _):
            hidden.insert(id)
        case .shownAgain(let id):
            hidden.remove(id)
        case .arrived(let feed, let ids, _), .unseen(let feed, let ids):
            unseen[feed, default: []].formUnion(ids)
        case .seen(let feed, let ids):
            unseen[feed]?.subtract(ids)
        case .read(let id, let comments, _):
            read[id] = comments
        case .unread(let id):
            read[id] = nil
        case .saved(let id, let time):
            saved[id] = saved[id] ?? time
        case .unsaved(let id):
            saved[id] = nil
            follows[id] = nil
        case .followed(let id, let follow):
            follows[id] = follow
        case .unfollowed(let id):
            follows[id] = nil
        case .countedComments(let id, let count):
            follows[id]?.comments = count
        case .alerted(let alert):
            add(alert)
        case .visitedAlerts(let id):
            for index in alerts.indices where alerts[index].story == id {
                alerts[index].isVisited = true
            }
        case .reachedFrontPage(let id, let entry):
            addToRecap(id, entry)
        case .pressedKey(let time):
            sitting.noteKey(at: time)
        }
    }

    private mutating func add(_ alert: Alert) {
        alerts.removeAll { $0.subject == alert.subject }
        alerts.append(alert)
        alerts = alerts.suffix(Self.alertsKept)
    }

    private mutating func addToRecap(_ id: StoryID, _ entry: RecapEntry) {
        var kept = recap[id] ?? entry
        kept.bestRank = min(kept.bestRank, entry.bestRank)
        recap[id] = kept
        if recap.count > Self.recapLength, let oldest = recap.min(by: { $0.value.reachedAt < $1.value.reachedAt }) {
            recap[oldest.key] = nil
        }
    }
}
