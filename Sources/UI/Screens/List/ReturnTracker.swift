import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

/// Reports that the user is here, and notices when they come back after hours.
struct ReturnTracker {
    /// Each report is a write to the disk.
    private static let reportGap: Seconds = .minute
    /// How long after the first key of a return the offer stays.
    private static let offerLength: Seconds = 10 * .minute

    /// Whether to offer what they have missed.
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
