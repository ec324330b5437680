import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Reports the user's activity, and detects a return after hours away.
struct ReturnTracker {
    /// Reports are throttled, because each one writes to the disk.
    private static let reportGap: Seconds = .minute
    /// How long the offer stays after the first key press of a return.
    private static let offerLength: Seconds = 10 * .minute

    /// True while the status line offers the `missed` feed.
    private(set) var isOffering: Bool = false
    private var offerEnd: Instant = .distantPast
    private var reportedAt: Instant = .distantPast
    /// The start of the absence whose offer was taken.
    private var answeredAbsence: Timestamp?

    mutating func observe(_ sitting: Sitting, now: ClockReading) {
        if sitting.hasEnded(at: now.wallTime), sitting.lastKey != answeredAbsence {
            offerEnd = now.instant + Self.offerLength
        }
        isOffering = now.instant < offerEnd
    }

    mutating func noteOfferTaken(_ sitting: Sitting, now: ClockReading) {
        answeredAbsence = sitting.absenceStart(at: now.wallTime)
        offerEnd = .distantPast
    }

    mutating func noteKey(now: Instant) -> [Effect] {
        guard now - reportedAt >= Self.reportGap else { return [] }
        reportedAt = now
        return [.feed(.noteKey)]
    }
}
