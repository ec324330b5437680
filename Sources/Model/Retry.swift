import NewsbellPlatform

/// A request that has failed, and when to make it again.
package struct Retry: Sendable {
    package let failure: Failure
    /// Failures in a row.
    package let count: Int
    package var at: Instant

    /// - Parameters:
    ///   - failure: What has just gone wrong.
    ///   - previous: The retry that this failure was the answer to, if any.
    ///   - now: The time.
    package init(after failure: Failure, previous: Retry?, now: Instant) {
        self.failure = failure
        count = (previous?.count ?? 0) + 1
        at = failure.pauseEnd ?? now + .backOff(afterFailures: count)
    }
}
