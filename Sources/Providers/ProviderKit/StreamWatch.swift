import NewsbellPlatform

/// A message from an event stream about the value that it follows.
package enum StreamSignal<Value: Equatable & Sendable>: Equatable, Sendable {
    case alive
    /// The value must be fetched again.
    case changed
    case replaced(by: Value)
}

/// Tracks the health of one event stream, and decides when to reconnect.
package struct StreamWatch: Sendable {
    package enum Step: Sendable {
        case open
        /// The stream has gone silent. After a change of network, the host's other connections are dead too.
        case abandon
    }

    private enum State {
        case closed(connectAt: Instant)
        case open(since: Instant, lastSignal: Instant?)
    }

    /// Keep-alives come about every 30 seconds.
    private static let longestSilence: Seconds = 45
    private static let longestPause: Seconds = 2 * .minute
    /// The delay before connecting, so that a tab that the user only passes through gets no connection.
    private static let settlingTime: Seconds = 0.5

    private var state: State
    private var failures: Int = 0

    package init(now: Instant) {
        state = .closed(connectAt: now + Self.settlingTime)
    }

    package var isHealthy: Bool {
        guard case .open(_, let lastSignal) = state else { return false }
        return lastSignal != nil
    }

    /// Returns the step that the caller must take now, if any.
    package mutating func dueStep(_ deadlines: inout Deadlines) -> Step? {
        guard deadlines.isDue(deadline) else { return nil }
        defer { deadlines.wake(at: deadline) }
        guard case .closed = state else {
            noteClosed(now: deadlines.now)
            return .abandon
        }
        state = .open(since: deadlines.now, lastSignal: nil)
        return .open
    }

    package mutating func noteSignal(now: Instant) {
        guard case .open(let since, _) = state else { return }
        state = .open(since: since, lastSignal: now)
    }

    package mutating func noteClosed(now: Instant) {
        guard case .open(let since, _) = state else { return }
        // A stream that sends one event and drops must back off like a refused connection.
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
