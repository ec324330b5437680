import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Chooses the pace of one feed's polls, and tells what they say about the connection.
struct FeedSchedule: Sendable {
    /// How often a feed is wanted while all is well.
    enum Cadence: Equatable {
        case once
        case inFront(period: Seconds)
        case background
    }

    static let backgroundPeriod: Seconds = 2 * .minute
    private static let meteredBackgroundPeriod: Seconds = .hour
    private static let shortestGap: Seconds = 0.5
    /// Between the parts of one refresh. The service holds each part back for a moment anyway.
    private static let gapWithinRefresh: Seconds = 0.1

    private(set) var polls: PollSchedule = PollSchedule()
    /// Set while a refresh is being answered in parts.
    private(set) var progress: RefreshProgress?
    private(set) var isDemanded: Bool = false
    private(set) var allowance: Allowance?
    private let kindOfPace: FeedKind.Pace
    private var confirmedAt: Instant?
    private var failingSince: Timestamp?

    init(pace: FeedKind.Pace) {
        kindOfPace = pace
    }

    mutating func hurry() {
        polls.hurry()
    }

    /// Asks for a poll on the user's word, which a fixed pace does not hold back.
    mutating func demand() {
        polls.hurry()
        isDemanded = true
    }

    mutating func start(now: Instant) {
        polls.start(now: now)
        isDemanded = false
    }

    mutating func finish(_ poll: Poll, now: ClockReading) {
        polls.finish(failure: poll.failure, now: now.instant)
        allowance = poll.allowance
        progress = poll.progress
        failingSince = poll.failure == nil ? nil : failingSince ?? now.wallTime
        confirmedAt = poll.failure == nil ? now.instant : confirmedAt
        if let promised = poll.nextPoll ?? allowance?.nextRefresh.map(now.instant) {
            polls.bringForward(to: promised)
        }
    }

    /// Nil while a poll is in flight, or if none is needed.
    func due(cadence: Cadence) -> Instant? {
        polls.due(at: pace(for: cadence))
    }

    func health(cadence: Cadence, now: Instant) -> FeedHealth {
        if let failure = polls.failure, let failingSince {
            return .failing(since: failingSince, retryAt: due(cadence: cadence), failure)
        }
        guard let confirmedAt, now < polls.slowAt ?? .distantFuture else { return .loading }
        guard let period = period(for: cadence) else { return .current }
        // After the machine has slept, the last answer is too old to be called current.
        return now - confirmedAt > max(period, Self.backgroundPeriod) + .minute ? .loading : .current
    }

    private func pace(for cadence: Cadence) -> PollSchedule.Pace {
        guard progress == nil else {
            return PollSchedule.Pace(period: 0, shortestGap: Self.gapWithinRefresh, retries: nil)
        }
        var pace = PollSchedule.Pace(period: period(for: cadence), shortestGap: Self.shortestGap, retries: 1...30)
        if case .fixed(let period) = kindOfPace, cadence != .once, !isDemanded {
            // A feed with a long period should not stay broken for all of it.
            pace.shortestGap = polls.failure == nil ? period : min(period, .minute)
        }
        // Metered services and web feeds name their own next poll, so they get no retries here.
        let setsItsOwnTimes = kindOfPace == .metered || kindOfPace == .ownSchedule
        // Nobody is waiting for a tab in the background, so a failure gets it no more polls than usual.
        if setsItsOwnTimes || cadence == .background {
            pace.retries = nil
        }
        return pace
    }

    private func period(for cadence: Cadence) -> Seconds? {
        switch (cadence, kindOfPace) {
        case (.once, _): nil
        case (.inFront(let period), _): period
        case (.background, .metered): Self.meteredBackgroundPeriod
        case (.background, .fixed(let period)): max(period, Self.backgroundPeriod)
        case (.background, _): Self.backgroundPeriod
        }
    }
}
