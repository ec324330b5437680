import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// When each feed is next due. The times are on the wall clock, since all panes share them.
package struct PollPlan: Sendable {
    /// A feed may ask for a longer interval, up to this.
    private static let longestSuggestion: Seconds = 4 * .hour
    private static let longestBackOff: Seconds = .day
    /// After this time, a pane that claimed a feed is taken to have quit.
    private static let claimLength: Seconds = .minute
    /// Each wait is up to this much longer than the interval, so that feeds that start together drift apart.
    private static let spread: Double = 0.15

    private let records: [String: FeedRecord]
    private let interval: Seconds
    private let now: Timestamp
    /// By host.
    private var pauses: [String: Timestamp] = [:]

    package init(records: [String: FeedRecord], interval: Seconds, now: Timestamp) {
        self.records = records
        self.interval = interval
        self.now = now
        for (feed, record) in records {
            // A pause that ends so far ahead was stored before the clock was set back.
            guard let end = record.pausedUntil, end > now, end - now <= Self.longestBackOff else { continue }
            pauses[Self.host(of: feed, record)] = end
        }
    }

    /// Nil for a feed that is gone.
    package func dueTime(of feed: String) -> Timestamp? {
        let record = records[feed] ?? FeedRecord()
        guard !record.isGone else { return nil }
        let times = [regularTime(of: feed, record), pauseEnd(of: feed), claimEnd(of: record)]
        return times.compactMap { $0 }.max() ?? now
    }

    func isDue(_ feed: String) -> Bool {
        dueTime(of: feed).map { $0 <= now } ?? false
    }

    func isBeingFetched(_ feed: String) -> Bool {
        records[feed].flatMap(claimEnd) != nil
    }

    func pauseEnd(of feed: String) -> Timestamp? {
        pauses.isEmpty ? nil : pauses[Self.host(of: feed, records[feed])]
    }

    private static func host(of feed: String, _ record: FeedRecord?) -> String {
        WebAddress(record?.movedTo ?? feed)?.host ?? ""
    }

    private func claimEnd(of record: FeedRecord) -> Timestamp? {
        guard let claimedAt = record.claimedAt, abs(now - claimedAt) < Self.claimLength else { return nil }
        return claimedAt + Self.claimLength
    }

    private func regularTime(of feed: String, _ record: FeedRecord) -> Timestamp? {
        // A time ahead of now was stored before the clock was set back.
        guard let checkedAt = record.checkedAt, checkedAt < now + .minute else { return nil }
        let chance = Double(StableHash(of: feed, String(checkedAt.bitPattern)).value % 1000) / 1000
        return checkedAt + wait(after: record) * (1 + Self.spread * chance)
    }

    private func wait(after record: FeedRecord) -> Seconds {
        let usual = max(interval, min(record.suggestedInterval, Self.longestSuggestion))
        guard record.failures > 0 else { return usual }
        // After a night without a network, the feeds must not stay silent for a day.
        let doublings = min(record.failures - 1, record.wasUnreachable ? 1 : 20)
        return max(usual, min(usual * Seconds(1 << doublings), Self.longestBackOff))
    }
}
