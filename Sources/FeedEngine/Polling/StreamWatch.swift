import NewsModel
import Scheduling

/// Whether the event stream of the feed in front can be relied on, and when to connect it again.
struct StreamWatch: Sendable {
    private enum State {
        case closed(connectAt: Instant)
        case open(since: Instant, lastSignal: Instant?)
    }

    /// Keep-alives come about every 30 seconds.
    static let longestSilence: Seconds = 45
    private static let longestPause: Seconds = 2 * .minute
    /// Tabs that are only passed through get no connection.
    private static let settlingTime: Seconds = 0.5

    private var feed: Feed?
    private var state: State = .closed(connectAt: .distantPast)
    private var failures: Int = 0

    var isHealthy: Bool {
        guard case .open(_, let lastSignal) = state else { return false }
        return lastSignal != nil
    }

    /// - Parameters:
    ///   - wanted: The feed to listen to, if any.
    ///   - round: Takes the effects and the next deadline.
    mutating func plan(for wanted: Feed?, _ round: inout Round) {
        let now = round.now.instant
        if wanted != feed {
            if case .open = state {
                round.request(.closeStream)
            }
            feed = wanted
            failures = 0
            state = .closed(connectAt: now + Self.settlingTime)
        }
        guard let feed, round.deadlines.isDue(deadline) else { return }
        switch state {
        case .closed:
            round.request(.openStream(feed))
            state = .open(since: now, lastSignal: nil)
        case .open:
            round.request(.closeStream)
            // After a change of network, the other connections are as silent as this one.
            round.request(.dropConnections(feed))
            noteClosed(now: now)
        }
        round.deadlines.wake(at: deadline)
    }

    mutating func noteSignal(now: Instant) {
        guard case .open(let since, _) = state else { return }
        state = .open(since: since, lastSignal: now)
    }

    mutating func noteClosed(now: Instant) {
        guard case .open(let since, _) = state else { return }
        // A stream that speaks once and drops must back off like one that is refused.
        let hasServedWell = isHealthy && now - since > .minute
        failures = hasServedWell ? 1 : failures + 1
        state = .closed(connectAt: now + .backOff(afterFailures: failures, limit: Self.longestPause))
    }

    private var deadline: Instant {
        switch state {
        case .closed(let connectAt): connectAt
        case .open(let since, let lastSignal): (lastSignal ?? since) + Self.longestSilence
        }
    }
}
