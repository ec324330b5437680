import NewsbellPlatform

/// When the user was last at the reader. A sitting ends with four hours without a key.
package struct Sitting: Equatable, Sendable {
    package static let gap: Seconds = 4 * .hour

    package var lastKey: Timestamp?
    /// The last key of the sitting before.
    package var previousEnd: Timestamp?

    package init(lastKey: Timestamp? = nil, previousEnd: Timestamp? = nil) {
        self.lastKey = lastKey
        self.previousEnd = previousEnd
    }

    package func hasEnded(at now: Timestamp) -> Bool {
        lastKey.map { now - $0 >= Self.gap } ?? false
    }

    /// When the user's latest absence began. Nil if there has been none.
    package func absenceStart(at now: Timestamp) -> Timestamp? {
        hasEnded(at: now) ? lastKey : previousEnd
    }

    mutating func noteKey(at now: Timestamp) {
        previousEnd = absenceStart(at: now)
        lastKey = now
    }
}
