import NewsbellPlatform

/// A failed request and the time of the next attempt.
package struct Retry: Sendable {
    package let failure: Failure
    /// The number of consecutive failures.
    package let count: Int
    package var at: Instant

    /// - Parameters:
    ///   - failure: The latest failure.
    ///   - previous: The retry that has just failed, or nil after a first attempt.
    ///   - now: The current time.
    package init(after failure: Failure, previous: Retry?, now: Instant) {
        self.failure = failure
        count = (previous?.count ?? 0) + 1
        at = failure.pauseEnd ?? now + .backOff(afterFailures: count)
    }
}
