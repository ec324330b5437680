import NewsbellLibrary
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// When each web feed is next due, given the records that all processes share.
package struct PollPlan: Sendable {
    /// A feed may ask for a longer interval, up to this.
    private static let longestSuggestion: Seconds = 4 * .hour
    private static let longestBackOff: Seconds = .day
    /// Each wait is up to this much longer than the interval, so that feeds that start together drift apart.
    private static let spread: Double = 0.15

    private let records: [String: FeedRecord]
    private let interval: Seconds
    private let now: ClockReading
    private var pausesByHost: [String: Instant] = [:]

    package init(records: [String: FeedRecord], interval: Seconds, now: ClockReading) {
        self.records = records
        self.interval = interval
        self.now = now
        for (feed, record) in records {
            // A pause that ends so far ahead was stored before the clock was set back.
            guard let end = record.pausedUntil, end > now.wallTime, end - now.wallTime <= Self.longestBackOff else {
                continue
            }
            pausesByHost[Self.host(of: feed, record)] = now.instant(at: end)
        }
    }

    /// Nil for a feed that is gone.
    package func dueTime(of feed: String) -> Instant? {
        let record = records[feed] ?? FeedRecord()
        guard !record.isGone else { return nil }
        return [regularTime(of: feed, record), pauseEnd(of: feed), claimEnd(of: record)].compactMap { $0 }.max()
            ?? now.instant
    }

    func isDue(_ feed: String) -> Bool {
        dueTime(of: feed).map { $0 <= now.instant } ?? false
    }

    func isBeingFetched(_ feed: String) -> Bool {
        records[feed].flatMap(claimEnd) != nil
    }

    func pauseEnd(of feed: String) -> Instant? {
        pausesByHost.isEmpty ? nil : pausesByHost[Self.host(of: feed, records[feed])]
    }

    static func host(of feed: String, _ record: FeedRecord?) -> String {
        WebAddress(record?.movedTo ?? feed)?.host ?? ""
    }

    private func claimEnd(of record: FeedRecord) -> Instant? {
        guard let claimedAt = record.claimedAt, abs(now.wallTime - claimedAt) < FeedRecord.claimLength else {
            return nil
        }
        return now.instant(at: claimedAt + FeedRecord.claimLength)
    }

    private func regularTime(of feed: String, _ record: FeedRecord) -> Instant? {
        // A time ahead of now was stored before the clock was set back.
        guard let checkedAt = record.checkedAt, checkedAt < now.wallTime + .minute else { return nil }
        let chance = Double(StableHash(of: feed, String(checkedAt.bitPattern)).value % 1000) / 1000
        let stretch = 1 + Self.spread * chance
        let period = max(interval, min(record.suggestedInterval, Self.longestSuggestion))
        // After a night without a network, the feeds must not stay silent for a day.
        let longest = max(period, min(record.wasUnreachable ? 2 * period : .infinity, Self.longestBackOff))
        let pace = PollSchedule.Pace(
            period: period * stretch, shortestGap: 0, retries: period * stretch...longest * stretch)
        return PollSchedule(lastPolledAt: now.instant(at: checkedAt), failuresInARow: record.failures).due(at: pace)
    }
}
