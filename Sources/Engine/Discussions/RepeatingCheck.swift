import NewsbellModel
import NewsbellPlatform

/// A conditional request that is made again and again, and more rarely while it fails.
struct RepeatingCheck: Sendable {
    /// A check that takes longer than this no longer backs the word "live".
    private static let patience: Seconds = 5
    private static let shortestRetry: Seconds = 4
    /// Between checks that are hurried, so that a held key is no flood.
    private static let shortestGap: Seconds = 1

    /// A new one holds from the next answer on.
    var period: Seconds
    /// Nil while a request is in flight.
    private var due: Instant?
    private var startedAt: Instant = .distantPast
    /// The answer that is on its way may be from before the reason to hurry.
    private var isHurried: Bool = false
    private var retry: Retry?
    private(set) var hasAnswered: Bool = false
    var validator: String?

    init(period: Seconds, firstDue: Instant) {
        self.period = period
        due = firstDue
    }

    var failure: Failure? { retry?.failure }

    /// When the request in flight will have taken too long.
    var slowAt: Instant? { due == nil ? startedAt + Self.patience : nil }

    /// Returns whether the caller must now send the request.
    mutating func startIfDue(_ deadlines: inout Deadlines) -> Bool {
        guard deadlines.isDue(due) else { return false }
        due = nil
        isHurried = false
        startedAt = deadlines.now
        return true
    }

    mutating func hurry() {
        isHurried = true
        bringForward(to: startedAt + Self.shortestGap)
    }

    mutating func bringForward(to time: Instant) {
        due = due.map { min($0, time) }
    }

    mutating func finish(failure: Failure?, now: Instant) {
        hasAnswered = true
        retry = failure.map { Retry(after: $0, previous: retry, now: now) }
        if let retry {
            due = max(now + Self.shortestRetry, retry.at)
        } else {
            due = isHurried ? startedAt + Self.shortestGap : now + period
        }
    }
}
