import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// When one feed is next polled, and what its last polls say about the connection.
struct PollSchedule: Sendable {
    /// How often a feed is wanted while all is well.
    enum Cadence: Equatable {
        case once
        case inFront(period: Seconds)
        case background
    }

    private struct Outage {
        let since: Timestamp
        let retry: Retry
    }

    static let backgroundPeriod: Seconds = 2 * .minute
    private static let meteredBackgroundPeriod: Seconds = .hour
    /// A poll that takes longer than this no longer backs the word "live".
    private static let patience: Seconds = 5
    /// Between polls that keys or the stream ask for, so that a held key is no flood.
    private static let shortestGap: Seconds = 0.5

    /// Between the parts of one refresh. The service holds each back for a moment anyway.
    private static let gapWithinRefresh: Seconds = 0.1

    private let pace: FeedKind.Pace
    /// Set while a refresh is being answered in parts.
    private(set) var progress: RefreshProgress?
    private(set) var isInFlight: Bool = false
    private(set) var isDemanded: Bool = false
    private(set) var allowance: Allowance?
    private(set) var isHurried: Bool = true
    private var startedAt: Instant = .distantPast
    private var confirmedAt: Instant?
    private var outage: Outage?
    /// When the service has said that it will next refresh.
    private var promisedAt: Instant?

    init(pace: FeedKind.Pace) {
        self.pace = pace
    }

    var failure: Failure? { outage?.retry.failure }
    var hasAnswered: Bool { confirmedAt != nil || outage != nil }

    /// When a poll in flight will have taken too long.
    var slowAt: Instant? { isInFlight ? startedAt + Self.patience : nil }

    /// Asks for a poll as soon as the pace allows. Asking again before it starts changes nothing.
    mutating func hurry() {
        isHurried = true
    }

    /// Asks for a poll on the user's word, which a fixed pace does not hold back.
    mutating func demand() {
        isHurried = true
        isDemanded = true
    }

    mutating func start(now: Instant) {
        isInFlight = true
        isHurried = false
        isDemanded = false
        startedAt = now
    }

    mutating func finish(_ poll: Poll, now: ClockReading) {
        isInFlight = false
        allowance = poll.allowance
        progress = poll.progress
        promisedAt = poll.nextPoll ?? allowance?.nextRefresh.map(now.instant)
        guard let failure = poll.failure else {
            outage = nil
            confirmedAt = now.instant
            return
        }
        let retry = Retry(after: failure, previous: outage?.retry, now: now.instant)
        outage = Outage(since: outage?.since ?? now.wallTime, retry: retry)
    }

    /// Nil while a poll is in flight, or if none is needed.
    func due(cadence: Cadence) -> Instant? {
        guard !isInFlight else { return nil }
        guard progress == nil else { return startedAt + Self.gapWithinRefresh }
        let earliest = startedAt + shortestGap(cadence: cadence)
        if isHurried { return earliest }
        return plannedTime(cadence: cadence).map { max(earliest, $0) }
    }

    func health(cadence: Cadence, now: Instant) -> FeedHealth {
        if let outage {
            return .failing(since: outage.since, retryAt: due(cadence: cadence), outage.retry.failure)
        }
        guard let confirmedAt else { return .loading }
        if let slowAt, now >= slowAt { return .loading }
        guard let period = period(cadence: cadence) else { return .current }
        // After the machine has slept, the last answer is too old to be called current.
        let longestGap = max(period, Self.backgroundPeriod) + .minute
        return now - confirmedAt > longestGap ? .loading : .current
    }

    private func period(cadence: Cadence) -> Seconds? {
        switch (cadence, pace) {
        case (.once, _): nil
        case (.inFront(let period), _): period
        case (.background, .metered): Self.meteredBackgroundPeriod
        case (.background, .fixed(let period)): max(period, Self.backgroundPeriod)
        case (.background, _): Self.backgroundPeriod
        }
    }

    private func shortestGap(cadence: Cadence) -> Seconds {
        guard case .fixed(let period) = pace, cadence != .once, !isDemanded else { return Self.shortestGap }
        // A feed with a long period should not stay broken for all of it.
        return outage == nil ? period : min(period, .minute)
    }

    private func plannedTime(cadence: Cadence) -> Instant? {
        let regularTime = period(cadence: cadence).map { startedAt + $0 }
        if pace == .metered || pace == .ownSchedule {
            // Looking costs no request while the stored reply is fresh, and shows what other panes have done.
            return regularTime.map { min($0, promisedAt ?? .distantFuture) }
        }
        guard let retryTime = outage?.retry.at else { return regularTime }
        // Nobody is waiting for a tab in the background, so failing gets it no more polls than usual.
        guard cadence == .background, let regularTime else { return retryTime }
        return max(retryTime, regularTime)
    }
}
