import NewsbellModel
import NewsbellPlatform
import NewsbellWidgets

/// Prefetches the first comments of the story at the cursor after a key press. An unattended reader fetches none.
struct Lookahead {
    /// Longer than the gap between key presses while the user scrolls past.
    private static let rest: Seconds = 0.4

    private(set) var dueAt: Instant?
    private(set) var load: Load<Void>?

    mutating func noteKey(now: Instant) {
        dueAt = now + Self.rest
    }

    /// - Parameters:
    ///   - story: The story at the cursor, if a list has the focus.
    ///   - context: Supplies the loader.
    mutating func update(story: @autoclosure () -> Story?, in context: ScreenContext) {
        guard let dueAt, context.time.now.instant >= dueAt else { return }
        self.dueAt = nil
        // A story that was opened before already has a stored discussion.
        guard let story = story(), !story.isComment, !story.replies.isEmpty,
            context.snapshot.marks[story.id].commentsRead == nil
        else { return }
        load = Load { [services = context.services] _ in await services.fetchAhead(story) }
    }
}
