import NewsbellModel
import NewsbellPlatform

/// What would take back each of the user's latest hidings and markings.
struct UndoHistory: Sendable {
    struct Step: Sendable {
        /// Such as "hiding".
        let name: String
        var changes: [MarkChange]
        /// One that must be kept again if it is saved or read again, since the store may have let it go.
        let story: Story?
    }

    private static let length: Int = 200

    private var steps: [Step] = []

    /// `changes` are what the user did to the marks `before`.
    mutating func note(_ name: String, changes: [MarkChange], story: Story?, before: Marks, now: Timestamp) {
        let opposites = changes.reversed().flatMap { Self.opposite(of: $0, before: before, now: now) }
        guard !opposites.isEmpty else { return }
        steps = (steps + [Step(name: name, changes: opposites, story: story)]).suffix(Self.length)
    }

    /// Taking back the marking of a whole feed must spare a story that has really been read since.
    mutating func keepRead(_ story: Story) {
        let unreading = story.unreadMarks
        for index in steps.indices {
            let others = steps[index].changes.filter { !unreading.contains($0) }
            if !others.isEmpty {
                steps[index].changes = others
            }
        }
    }

    mutating func takeLatest() -> Step? {
        steps.popLast()
    }

    private static func opposite(of change: MarkChange, before: Marks, now: Timestamp) -> [MarkChange] {
        switch change {
        case .read(let id, _, _), .unread(let id):
            return [before.read[id].map { .read(id, comments: $0, at: now) } ?? .unread(id)]
        case .hidden(let id, _):
            return [.shownAgain(id)]
        case .shownAgain(let id):
            return [.hidden(id, at: now)]
        case .seen(let feed, let ids):
            return [.unseen(feed: feed, ids)]
        case .saved(let id, _):
            return before.saved[id] == nil ? [.unsaved(id)] : []
        case .unsaved(let id):
            return [.saved(id, at: before.saved[id] ?? now)]
                + [before.follows[id].map { .followed(id, $0) }].compactMap { $0 }
        case .arrived, .unseen, .followed, .unfollowed, .countedComments, .alerted, .visitedAlerts, .reachedFrontPage,
            .pressedKey:
            return []
        }
    }
}
