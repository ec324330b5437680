/// Collects deadlines during one round of planning, and keeps the earliest that is still to come.
struct Agenda {
    /// Timers that fall this close together share one wake-up.
    private static let slack: Timestamp = 0.05

    let now: Timestamp
    private(set) var next: Timestamp?

    init(now: Timestamp) {
        self.now = now
    }

    mutating func isDue(_ deadline: Timestamp?) -> Bool {
        guard let deadline else { return false }
        if deadline <= now + Self.slack { return true }
        wake(at: deadline)
        return false
    }

    mutating func wake(at deadline: Timestamp?) {
        if let deadline, deadline > now { next = min(next ?? .infinity, deadline) }
    }
}
