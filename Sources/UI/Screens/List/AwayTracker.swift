import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Tracks whether the user is away, and which stories arrived meanwhile.
struct AwayTracker {
    /// The user counts as away after this long without a key press.
    private static let absence: Seconds = 5 * .minute

    /// The stories above each feed's `earlier` line. Seen stories stay in the set, so that the line does not move.
    private(set) var missed: [Feed: Set<StoryID>] = [:]
    private(set) var awayAt: Instant
    private let startTime: Int
    /// Stories that were already unseen at the last key, and so did not arrive in this absence.
    private var unseenAtLastKey: [Feed: Set<StoryID>] = [:]
    private var hasBeenAway: Bool = false

    init(now: ClockReading) {
        startTime = Int(now.wallTime)
        awayAt = now.instant + Self.absence
    }

    func isAway(now: Instant) -> Bool {
        now >= awayAt
    }

    mutating func noteKey(_ snapshot: Snapshot, now: Instant) {
        awayAt = now + Self.absence
        unseenAtLastKey = snapshot.feeds.mapValues(\.unseen)
    }

    mutating func observe(_ snapshot: Snapshot, tabs: [Feed], now: Instant) {
        hasBeenAway = hasBeenAway || isAway(now: now)
        // The `earlier` line makes sense only in a list that is ordered by time.
        for feed in tabs where feed.order == .newestFirst {
            let unseen = snapshot[feed].unseen
            if isAway(now: now) {
                let arrived = unseen.subtracting(unseenAtLastKey[feed] ?? [])
                if !arrived.isEmpty {
                    // If some arrivals are not loaded, the line's position is unknown.
                    missed[feed] = snapshot[feed].extent.unseenAfter > 0 ? [] : arrived
                }
            } else if !hasBeenAway {
                let postedBeforeStart = unseen.filter { id in
                    guard let posted = snapshot.stories[id]?.time else { return false }
                    return posted < startTime
                }
                missed[feed, default: []].formUnion(postedBeforeStart)
            }
        }
    }
}
