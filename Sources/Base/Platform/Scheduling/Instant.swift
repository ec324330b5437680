package typealias Seconds = Double

/// Unix seconds on the wall clock, for showing and storing. Nothing is scheduled by this clock, since it can be set.
package typealias Timestamp = Double

extension Seconds {
    package static let minute: Seconds = 60
    package static let hour: Seconds = 3600
    package static let day: Seconds = 86_400

    /// The pause after this many failures in a row: 1, 2, 4 seconds and so on, up to `limit`.
    package static func backOff(afterFailures failures: Int, limit: Seconds = 30) -> Seconds {
        let doublings = Swift.min(Swift.max(0, failures - 1), 20)
        return Swift.min(limit, Seconds(1 << doublings))
    }
}

/// A point on the monotonic clock, which never goes back and which counts the time that the machine sleeps.
package struct Instant: Hashable, Comparable, Sendable {
    package static let distantPast: Instant = Instant(seconds: -.infinity)
    package static let distantFuture: Instant = Instant(seconds: .infinity)

    private let seconds: Seconds

    package init(seconds: Seconds) {
        self.seconds = seconds
    }

    package static func < (left: Instant, right: Instant) -> Bool {
        left.seconds < right.seconds
    }

    package static func + (instant: Instant, length: Seconds) -> Instant {
        Instant(seconds: instant.seconds + length)
    }

    package static func - (later: Instant, earlier: Instant) -> Seconds {
        later.seconds - earlier.seconds
    }
}
