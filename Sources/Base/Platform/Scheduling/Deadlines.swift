/// Checks a series of deadlines, and remembers the earliest one in the future for the next wake-up.
package struct Deadlines {
    /// Deadlines that fall this close together share one wake-up.
    private static let slack: Seconds = 0.05

    package let now: Instant
    package private(set) var next: Instant?

    package init(now: Instant) {
        self.now = now
    }

    /// Whether the deadline has passed. A future deadline is remembered.
    package mutating func isDue(_ deadline: Instant?) -> Bool {
        guard let deadline else { return false }
        if deadline <= now + Self.slack {
            return true
        }
        wake(at: deadline)
        return false
    }

    package mutating func wake(at deadline: Instant?) {
        guard let deadline, deadline > now else { return }
        next = min(next ?? .distantFuture, deadline)
    }
}
