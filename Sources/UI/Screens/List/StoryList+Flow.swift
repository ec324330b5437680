import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

// Going from one story to the next without stopping at the list.

extension StoryList {
    mutating func selectNextUnread(in context: ScreenContext, otherwise remark: Message) -> [Intent] {
        let unread = next(orUnloaded: extent.nextUnread) { !context.snapshot.marks[$0].isRead }
        guard let unread else { return [.remark(remark)] }
        select(unread)
        return []
    }

    /// For the end of an article. A story that could not be read stays unread, and must not be offered again at once.
    mutating func finishStory(in context: ScreenContext) -> [Intent] {
        storyAtCursor(in: context).map { _ = finishedStories.insert($0.id) }
        let unread = next(orUnloaded: extent.nextUnread) {
            !finishedStories.contains($0) && !context.snapshot.marks[$0].isRead
        }
        isFinished = unread == nil
        unread.map { select($0) }
        return isFinished ? [.remark("All here is read")] : []
    }

    mutating func readNextUnread(in context: ScreenContext) -> [Intent] {
        let remarks = finishStory(in: context)
        return isFinished ? remarks : [.perform(.read)]
    }

    /// Moves the cursor to the next or the previous story. Returns no intents if the cursor moved.
    mutating func step(isForward: Bool, in context: ScreenContext) -> [Intent] {
        let row = cursor + (isForward ? 1 : -1)
        let neighbour = rows.indices.contains(row) ? story(rows[row].id, in: context) : nil
        guard let current = storyAtCursor(in: context),
            let next = trail.step(isForward: isForward, from: current, neighbour: neighbour)
        else {
            let hasUnloadedRow = isForward ? extent.hasRowsAfter : extent.rowsBefore > 0
            if rows.indices.contains(row) || hasUnloadedRow { return [.remark("That story has not loaded yet")] }
            return [.remark(isForward ? "This is the last story" : "This is the first story")]
        }
        hold(next, ifMissingAt: isForward ? row : cursor)
        return []
    }
}
