import NewsbellModel
import NewsbellPlatform
import NewsbellWidgets

/// Fetches the first comments of the story that a key has left the cursor on. An unattended reader fetches none.
struct Lookahead {
    /// Longer than the gap between the keys of someone who is scrolling past.
    private static let rest: Seconds = 0.4

    private(set) var dueAt: Instant?
    private(set) var load: Load<Void>?

    mutating func noteKey(now: Instant) {
        dueAt = now + Self.rest
    }

    /// - Parameters:
    ///   - story: The story at the cursor, if a list has the keys.
    ///   - context: Supplies the loading.
    mutating func update(story: @autoclosure () -> Story?, in context: ScreenContext) {
        guard let dueAt, context.time.now.instant >= dueAt else { return }
        self.dueAt = nil
        // A story that was opened before has its discussion in the cache.
        guard let story = story(), !story.isComment, !story.replies.isEmpty,
            context.snapshot.marks[story.id].commentsRead == nil
        else { return }
        load = Load { [services = context.services] _ in await services.fetchAhead(story) }
    }
}
