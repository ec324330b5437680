import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

// What a list shows: its lines, its status, and the keys that it offers.
extension StoryList {
    /// Such as `2/500` for a list that does not fit on the screen, and whether hidden rows are shown.
    package var status: [Line] {
        let count = rowCount ?? 0
        let position = window.count < count ? [Line("\(extent.rowsBefore + cursor + 1)/\(count)", .detail)] : []
        return position + (showsHidden ? [Line("showing hidden", .accent)] : [])
    }

    func idleActions(in context: ScreenContext) -> [Action] {
        feed.has(.hasDiscussions) ? [] : storyAtCursor(in: context)?.idleActions ?? Action.needingDiscussion
    }

    func unhintedActions(in context: ScreenContext) -> [Action] {
        (rows.isEmpty ? Action.needingStory : []) + (storyAtCursor(in: context)?.media == nil ? [.play] : [])
    }

    /// A key marks the rows on screen as seen, unless it steps from story to story.
    func seeRows(at action: Action?, in context: ScreenContext) -> [Effect] {
        guard ![.nextUnseen, .hide, .markSeen, .markAllRead, .undo].contains(action) else { return [] }
        let seen = visibleIDs.filter(context.snapshot[feed].unseen.contains)
        return seen.isEmpty ? [] : [.feed(.markSeen(feed, seen))]
    }

    func unseenCountAbove(in context: ScreenContext) -> Int {
        let unseen = context.snapshot[feed].unseen
        return extent.unseenBefore + rows[..<window.lowerBound].count { unseen.contains($0.id) }
    }

    package func lines(in context: ScreenContext) -> [Line] {
        ListPainter(list: self, context: context).lines
    }
}
