import NewsbellPlatform
import NewsbellText
import NewsbellWidgets

/// Holds input back while a paged list loads the rows that the cursor has gone to, so that a key typed ahead acts on the
/// right story.
struct InputQueue {
    enum Input {
        case key(Key)
        case action(Action)
    }

    /// If the library is locked, the keys must still work.
    private static let timeout: Seconds = 1

    private var keys: [Key] = []
    /// The remaining steps of an earlier key, which come before any later key.
    private var actions: [Action] = []
    private var releaseAt: Instant?

    var deadline: Instant? { isEmpty ? nil : releaseAt }

    private var isEmpty: Bool { keys.isEmpty && actions.isEmpty }

    mutating func add(_ key: Key) {
        keys.append(key)
    }

    mutating func add(_ action: Action) {
        actions.append(action)
    }

    /// The next input that may be acted on.
    mutating func next(isAwaitingRows: Bool, now: Instant) -> Input? {
        releaseAt = isAwaitingRows ? releaseAt ?? now + Self.timeout : nil
        guard !isEmpty, now >= releaseAt ?? now else { return nil }
        return actions.isEmpty ? .key(keys.removeFirst()) : .action(actions.removeFirst())
    }
}
