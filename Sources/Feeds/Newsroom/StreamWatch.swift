/// Whether the current feed's event stream can be relied on, and when to connect it again.
struct StreamWatch: Sendable {
    /// Keep-alives come about every 30 seconds.
    private static let longestSilence: Timestamp = 45
    private static let longestPause: Timestamp = 2 * .minute

    private(set) var feed: Feed?
    private(set) var isOpen: Bool = false
    private(set) var isHealthy: Bool = false
    private var openedAt: Timestamp = 0
    private var failures: Int = 0
    /// While open, when silence means it is dead; otherwise when to connect.
    private var deadline: Timestamp = 0

    init(feed: Feed? = nil, connectAt: Timestamp = 0) {
        self.feed = feed
        deadline = connectAt
    }

    var due: Timestamp? { feed == nil ? nil : deadline }

    mutating func open(now: Timestamp) {
        (isOpen, openedAt, deadline) = (true, now, now + Self.longestSilence)
    }

    mutating func hear(now: Timestamp) {
        (isHealthy, deadline) = (true, now + Self.longestSilence)
    }

    mutating func close(now: Timestamp) {
        // A stream that speaks once and drops must back off like one that is refused.
        failures = isHealthy && now - openedAt > .minute ? 1 : failures + 1
        (isOpen, isHealthy, deadline) = (false, false, now + .backOff(after: failures, limit: Self.longestPause))
    }
}
