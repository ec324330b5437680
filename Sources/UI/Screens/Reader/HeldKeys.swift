import NewsbellPlatform
import NewsbellWidgets

/// Holds keys back while a paged list loads the rows that the cursor has gone to, so that a key typed ahead acts on the
/// right story.
struct HeldKeys {
    /// If the library is locked, the keys must still work.
    private static let timeout: Seconds = 1

    private var keys: [Key] = []
    private var releaseAt: Instant?

    var deadline: Instant? { keys.isEmpty ? nil : releaseAt }

    mutating func add(_ key: Key) {
        keys.append(key)
    }

    /// The next key that may be acted on.
    mutating func next(isAwaitingRows: Bool, now: Instant) -> Key? {
        releaseAt = isAwaitingRows ? releaseAt ?? now + Self.timeout : nil
        guard !keys.isEmpty, now >= releaseAt ?? now else { return nil }
        return keys.removeFirst()
    }
}
