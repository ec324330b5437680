/// When one feed is next polled, and what its last polls say about the connection.
struct PollSchedule: Sendable {
    static let backgroundPeriod: Timestamp = 2 * .minute
    /// A poll that takes longer than this no longer backs the word "live".
    static let patience: Timestamp = 5
    /// Between polls that keys or the stream ask for, so that a held key is no flood.
    private static let shortestGap: Timestamp = 0.5

    private let pace: Feed.Pace
    private(set) var isInFlight: Bool = false
    private(set) var isDemanded: Bool = false
    private(set) var confirmedAt: Timestamp?
    private(set) var failure: Failure?
    private(set) var allowance: Allowance?
    private var isWanted: Bool = true
    private var startedAt: Timestamp = -.infinity
    private var failures: Int = 0
    private var failingSince: Timestamp = 0
    private var failedAt: Timestamp = 0

    init(pace: Feed.Pace) {
        self.pace = pace
    }

    /// Asks for a poll as soon as the pace allows. Asking again before it starts changes nothing.
    mutating func hurry(byDemand: Bool = false) {
        isWanted = true
        isDemanded = isDemanded || byDemand
    }

    mutating func start(now: Timestamp) {
        (isInFlight, isWanted, isDemanded, startedAt) = (true, false, false, now)
    }

    mutating func finish(failure: Failure?, allowance: Allowance?, now: Timestamp) {
        (isInFlight, self.failure, self.allowance) = (false, failure, allowance)
        if failure == nil {
            (failures, confirmedAt) = (0, now)
        } else {
            if failures == 0 { failingSince = now }
            (failures, failedAt) = (failures + 1, now)
        }
    }

    /// - Parameter period: Between polls while all is well; nil for a feed that is fetched only once.
    func due(period: Timestamp?) -> Timestamp? {
        guard !isInFlight else { return nil }
        let isThrottled = pace == .everyMinute && period != nil && !isDemanded
        let earliest = startedAt + (isThrottled ? .minute : Self.shortestGap)
        if isWanted { return earliest }
        if pace == .metered {
            // Looking costs no request while the stored reply is fresh, and shows what other panes have spent.
            return period.map {
                max(earliest, min(allowance?.nextRefresh ?? .infinity, startedAt + max($0, Self.backgroundPeriod)))
            }
        }
        guard failures > 0 else { return period.map { max(earliest, startedAt + $0) } }
        let isBackground = period == Self.backgroundPeriod
        return max(earliest, failedAt + .backOff(after: isBackground ? .max : failures))
    }

    /// When a poll in flight will have taken too long.
    var slowAt: Timestamp? { isInFlight ? startedAt + Self.patience : nil }

    func health(period: Timestamp?, now: Timestamp) -> FeedHealth {
        if let failure { return .failing(since: failingSince, retryAt: due(period: period), failure) }
        guard let confirmedAt else { return .loading }
        let isOutdated = period.map { now - confirmedAt > max($0, Self.backgroundPeriod) + .minute } ?? false
        return isOutdated || slowAt.map({ now >= $0 }) == true ? .loading : .current
    }
}
