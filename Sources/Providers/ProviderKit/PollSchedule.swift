import NewsbellModel
import NewsbellPlatform

/// Schedules a repeating request. Lists, discussions, change hints and web feeds all use this type.
package struct PollSchedule: Sendable {
    package struct Pace: Sendable {
        /// From the start of one request to the next. Nil for a request that is made only once.
        package var period: Seconds?
        /// The minimum time between requests, even hurried ones, so that a held key cannot flood the service.
        package var shortestGap: Seconds
        /// The wait after a failure starts at the lower bound, and doubles up to the upper. With nil, a failure is
        /// followed by the usual period.
        package var retries: ClosedRange<Seconds>?

        package init(period: Seconds?, shortestGap: Seconds, retries: ClosedRange<Seconds>?) {
            self.period = period
            self.shortestGap = shortestGap
            self.retries = retries
        }
    }

    /// When a request takes longer than this, the status stops saying "live".
    private static let slowAfter: Seconds = 5

    package private(set) var isInFlight: Bool = false
    package private(set) var isHurried: Bool = false
    package private(set) var hasAnswered: Bool = false
    package private(set) var failure: Failure?
    private var failureCount: Int = 0
    private var startedAt: Instant = .distantPast
    private var finishedAt: Instant = .distantPast
    private var latestStart: Instant = .distantFuture

    /// The first request is due at once.
    package init() {
        isHurried = true
    }

    /// Creates a schedule whose last request was made at `time`, perhaps by another process.
    package init(lastPolledAt time: Instant, failuresInARow: Int = 0) {
        startedAt = time
        finishedAt = time
        failureCount = failuresInARow
    }

    /// When the request in flight will have taken too long.
    package var slowAt: Instant? { isInFlight ? startedAt + Self.slowAfter : nil }

    /// Nil while a request is in flight, or if no more are needed.
    package func due(at pace: Pace) -> Instant? {
        guard !isInFlight else { return nil }
        let earliest = startedAt + pace.shortestGap
        guard !isHurried else { return earliest }
        let planned = retryTime(at: pace) ?? pace.period.map { startedAt + $0 }
        return planned.map { max(earliest, min($0, latestStart)) }
    }

    /// Returns whether the caller must now send the request.
    package mutating func startIfDue(at pace: Pace, _ deadlines: inout Deadlines) -> Bool {
        guard deadlines.isDue(due(at: pace)) else { return false }
        start(now: deadlines.now)
        return true
    }

    package mutating func start(now: Instant) {
        isInFlight = true
        isHurried = false
        startedAt = now
        latestStart = .distantFuture
    }

    package mutating func finish(failure: Failure?, now: Instant) {
        isInFlight = false
        hasAnswered = true
        self.failure = failure
        failureCount = failure == nil ? 0 : failureCount + 1
        finishedAt = now
    }

    /// Schedules a request as soon as the pace allows. A request in flight may be stale, so another follows it.
    package mutating func hurry() {
        isHurried = true
    }

    /// Moves the next planned request to `time` at the latest.
    package mutating func bringForward(to time: Instant) {
        latestStart = min(latestStart, time)
    }

    private func retryTime(at pace: Pace) -> Instant? {
        guard failureCount > 0, let retries = pace.retries else { return nil }
        let wait = retries.lowerBound * .backOff(afterFailures: failureCount, limit: .infinity)
        return failure?.pauseEnd ?? finishedAt + min(wait, retries.upperBound)
    }
}
