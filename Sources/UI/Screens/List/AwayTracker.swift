import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Whether the user is there, and what arrived while they were not.
struct AwayTracker {
    /// This long without a key means that the user is away.
    private static let absence: Seconds = 5 * .minute

    /// The stories above each feed's `earlier` line. They stay here after being seen, so that the line stays put.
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
        // A line between later and earlier makes sense only in a list that is ordered by time.
        for feed in tabs where feed.kind.order == .newestFirst {
            let unseen = snapshot[feed].unseen
            if isAway(now: now) {
                let arrived = unseen.subtracting(unseenAtLastKey[feed] ?? [])
                if !arrived.isEmpty {
                    // If more arrived than is loaded, the line's place is unknown.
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
