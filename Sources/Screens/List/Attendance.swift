import Feeds

/// Whether the user is there, and what arrived while they were not.
struct Attendance {
    private static let absence: Timestamp = 5 * .minute

    /// The stories above each feed's `earlier` line. They outlast being seen, so the line stays put.
    private(set) var missed: [Feed: Set<StoryID>] = [:]
    private(set) var awayAt: Timestamp
    private let startedAt: Timestamp
    /// What was already unseen at the last key, and so did not arrive in this absence.
    private var unseenAtLastKey: [Feed: Set<StoryID>] = [:]
    private var hasBeenAway: Bool = false

    init(now: Timestamp) {
        (startedAt, awayAt) = (now, now + Self.absence)
    }

    mutating func noteKey(_ snapshot: Snapshot, now: Timestamp) {
        awayAt = now + Self.absence
        unseenAtLastKey = snapshot.feeds.mapValues(\.unseen)
    }

    mutating func observe(_ snapshot: Snapshot, tabs: [Feed], now: Timestamp) {
        let isAway = now >= awayAt
        hasBeenAway = hasBeenAway || isAway
        for feed in tabs where !feed.isRanked && feed != .digest {
            let unseen = snapshot[feed].unseen
            if isAway, case let arrived = unseen.subtracting(unseenAtLastKey[feed] ?? []), !arrived.isEmpty {
                missed[feed] = arrived
            } else if !hasBeenAway {
                let beforeStart = unseen.filter {
                    Timestamp(snapshot.stories[$0]?.time ?? .max) < startedAt.rounded(.down)
                }
                missed[feed, default: []].formUnion(beforeStart)
            }
        }
    }
}
