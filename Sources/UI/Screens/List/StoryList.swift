import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// A cursor and a view on one feed, which stay with their stories while the feed moves. Of a paged list, `rows` is only
/// the part around the cursor.
package struct StoryList {
    package let feed: Feed
    /// The `earlier` line stands below the last of these.
    var missed: Set<StoryID> = []
    /// Set until the cursor has been put on the first unread row.
    var startsAtUnread: Bool = false
    /// True from the end of the last unread story until the next key.
    var isFinished: Bool = false
    /// The stories that were read one after another. Keys that are typed ahead come before their marks do.
    var finishedStories: Set<StoryID> = []
    var trail: ReadingTrail = ReadingTrail()
    private var isOldestFirst: Bool = false
    private(set) var showsHidden: Bool = false
    private var filter: Rule?
    private(set) var rows: [FeedRow] = []
    private var paging: ListPaging = ListPaging()
    private var erasures: Int = 0
    /// The rows on screen.
    private(set) var window: Range<Int> = 0..<0
    private(set) var cursor: Int = 0
    /// Nil while the cursor rests on the first row, whatever arrives there.
    private var selectedID: StoryID?
    /// The selected story as last seen, so that it can keep its row after leaving the feed.
    private var selectedStory: Story?
    /// The first row on screen. Nil while the view is at the top.
    private var topID: StoryID?
    /// Where the cursor was before its last jump.
    private var returnID: StoryID?

    package init(feed: Feed) {
        self.feed = feed
    }

    var visibleIDs: [StoryID] { rows[window].map(\.id) }

    var rowCount: Int? { paging.extent.rowCount(loaded: rows.count) }
    var extent: ListExtent { paging.extent }
    var isAwaitingRows: Bool { startsAtUnread || paging.isAwaitingRows(cursor: cursor, loaded: rows.count) }

    var attention: Attention {
        var attention = Attention(feed: feed)
        attention.visibleRows = visibleIDs
        attention.anchor = paging.target ?? selectedID.map(ListAnchor.story) ?? .top
        attention.showsHidden = showsHidden
        attention.filter = filter
        return attention
    }

    func story(_ id: StoryID, in context: ScreenContext) -> Story? {
        if let story = context.snapshot.stories[id] { return story }
        return selectedStory?.id == id ? selectedStory : nil
    }

    func storyAtCursor(in context: ScreenContext) -> Story? {
        rows.indices.contains(cursor) ? story(rows[cursor].id, in: context) : nil
    }

    /// The first matching row after the cursor, going round at the end. A resting cursor has not passed its row yet.
    /// - Parameters:
    ///   - unloaded: The first match among the rows that are not loaded.
    ///   - matches: Tests a loaded row.
    /// - Returns: The row's story.
    func next(orUnloaded unloaded: StoryID?, where matches: (StoryID) -> Bool) -> StoryID? {
        let start = selectedID == nil ? 0 : min(cursor + 1, rows.count)
        return rows[start...].map(\.id).first(where: matches) ?? unloaded
            ?? rows[..<start].map(\.id).first(where: matches)
    }

    mutating func select(_ id: StoryID) {
        returnID = selectedID ?? returnID
        if index(of: id) == nil, paging.extent.hasUnloadedRows {
            paging.target = .story(id)
        } else {
            selectedID = id
        }
    }

    /// Selects a story, which keeps its row until the cursor leaves it.
    mutating func hold(_ story: Story, ifMissingAt row: Int) {
        if index(of: story.id) == nil {
            rows.insert(FeedRow(id: story.id, rank: rows.indices.contains(cursor) ? rows[cursor].rank : 1), at: row)
        }
        cursor = index(of: story.id) ?? cursor
        selectedID = story.id
        selectedStory = story
    }

    mutating func narrow(to rule: Rule?) {
        guard rule != filter else { return }
        filter = rule
        // Without the filter, the story that was found stays selected.
        if rule != nil {
            rest()
        }
    }

    /// Selects the story on that line. A click on the selected one opens it.
    package mutating func click(line: Int, in context: ScreenContext) -> Action? {
        let painter = ListPainter(list: self, context: context)
        var bottom = 0
        let clicked = window.first { row in
            bottom += painter.height(ofRow: row)
            return (0..<bottom).contains(line)
        }
        guard let clicked else { return nil }
        let wasSelected = rows[clicked].id == selectedID
        selectedID = rows[clicked].id
        return wasSelected ? .open : nil
    }

    /// Returns a scrolled list to its top, so that arrivals show while the user is away.
    mutating func restIfScrolled(in context: ScreenContext) {
        guard topID != nil else { return }
        rest()
        update(in: context)
    }

    package mutating func update(in context: ScreenContext) {
        if erasures != context.snapshot.erasures {
            erasures = context.snapshot.erasures
            selectedStory = nil
        }
        selectedID = paging.update(from: context.snapshot[feed]) ?? selectedID
        takeRows(context.snapshot[feed].rows)
        startAtUnreadIfDue(in: context)
        placeCursor()
        rememberSelectedStory(in: context)
        placeWindow(in: context)
    }

    package mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        paging.target = nil
        isFinished = false
        if ![.read, .finishStory, .readNextUnread].contains(action) {
            finishedStories = []
        }
        if action == .nextStory || action == .previousStory {
            return step(isForward: action == .nextStory, in: context)
        }
        trail = ReadingTrail()
        switch action {
        case .finishStory: return finishStory(in: context)
        case .readNextUnread: return readNextUnread(in: context)
        case .refresh: return [.effect(.feed(.refresh))]
        case .undo: return [.effect(.feed(.undo))]
        case .markAllRead: return [.effect(.feed(.markAll(.read, feed, context.snapshot[feed].rows.map(\.id))))]
        case .nextUnseen: return selectNextUnread(in: context, otherwise: "Nothing is unseen, and all here is read")
        case .showHidden:
            showsHidden.toggle()
            return []
        default: return moveOrAct(action, in: context)
        }
    }

    /// With the oldest entries first, the top of a list is usually read long ago.
    private mutating func startAtUnreadIfDue(in context: ScreenContext) {
        if isOldestFirst != context.configuration.feeds.isOldestFirst(feed) {
            isOldestFirst.toggle()
            startsAtUnread = startsAtUnread || (isOldestFirst && selectedID == nil)
        }
        guard startsAtUnread, extent.counts != nil else { return }
        startsAtUnread = false
        if let first = rows.first, context.snapshot.marks[first.id].isRead {
            _ = selectNextUnread(in: context, otherwise: "")
        }
    }

    private mutating func moveOrAct(_ action: Action, in context: ScreenContext) -> [Intent] {
        guard !rows.isEmpty else { return [] }
        if action == .first {
            rest()
            return []
        }
        if action == .last, paging.extent.hasRowsAfter {
            returnID = rows[cursor].id
            paging.target = .bottom
            return []
        }
        if action == .returnToStory {
            return returnToStory()
        }
        if let row = Scrolling.target(of: action, from: cursor, count: rows.count, page: window.count - 1) {
            move(to: row, by: action)
            return []
        }
        return act(action, in: context)
    }

    private func index(of id: StoryID?) -> Int? {
        guard let id else { return nil }
        return rows.firstIndex { $0.id == id }
    }

    /// A selected story that has left the feed keeps its row until the cursor leaves it.
    private mutating func takeRows(_ newRows: [FeedRow]) {
        let oldRows = rows
        rows = newRows
        guard oldRows.indices.contains(cursor), case let held = oldRows[cursor], held.id == selectedID,
            held.id == selectedStory?.id, index(of: held.id) == nil
        else { return }
        // The row stays above the one that followed it. If that has gone too, it goes by its rank.
        let follower = oldRows[cursor...].lazy.compactMap { [self] in index(of: $0.id) }.first
        rows.insert(held, at: follower ?? rows.count { $0.rank < held.rank })
    }

    private mutating func placeCursor() {
        guard selectedID != nil, !rows.isEmpty else {
            selectedID = nil
            cursor = 0
            return
        }
        // A row that went before its story had loaded has nothing to stay for, so its neighbour takes the cursor.
        cursor = index(of: selectedID) ?? min(cursor, rows.count - 1)
        selectedID = rows[cursor].id
    }

    private mutating func rememberSelectedStory(in context: ScreenContext) {
        guard let selectedID, let story = story(selectedID, in: context) else {
            selectedStory = nil
            return
        }
        // A story that turns out to be withdrawn as it loads was never seen, and need not keep its row.
        let wasSeenAlive = selectedStory?.id == selectedID
        selectedStory = story.isWithdrawn && !wasSeenAlive ? nil : story
    }

    private mutating func placeWindow(in context: ScreenContext) {
        var top = 0
        if topID != nil {
            top = index(of: topID) ?? window.lowerBound
        }
        let painter = ListPainter(list: self, context: context)
        window = Scrolling.window(
            top: top, selected: cursor, count: rows.count, height: context.size.rows, heightOf: painter.height)
        scroll(to: window.lowerBound)
    }

    private mutating func scroll(to row: Int) {
        topID = paging.extent.rowsBefore + row > 0 && rows.indices.contains(row) ? rows[row].id : nil
    }

    private mutating func move(to row: Int, by action: Action) {
        if action != .up && action != .down {
            // A page turns the view as far as the cursor, so the cursor keeps its place on the screen.
            scroll(to: min(row, max(0, window.lowerBound + row - cursor)))
        }
        if action == .last {
            returnID = rows[cursor].id
        }
        // A key that goes nowhere leaves a resting cursor at rest.
        if row != cursor {
            selectedID = rows[row].id
        }
    }

    private mutating func returnToStory() -> [Intent] {
        guard let id = returnID, index(of: id) != nil || paging.extent.hasUnloadedRows else {
            return [.remark("There is no story to return to")]
        }
        select(id)
        returnID = rows[cursor].id
        return []
    }

    private mutating func act(_ action: Action, in context: ScreenContext) -> [Intent] {
        guard let story = storyAtCursor(in: context) else { return [.remark("This story has not loaded yet")] }
        if action == .hide {
            guard !feed.has(.hidesNothing) else { return [.remark("Nothing is hidden here; \(keyOf: .save) unsaves")] }
            leaveRowThatGoes()
        }
        let intents = StoryActions(story: story).intents(for: action)
        // Back from the story's own screen, the cursor must be where it was.
        let opensScreen = intents.contains { $0.opensStoryScreen }
        // An unsaved story stays under the cursor, where the same key brings it back.
        let removesRow = action == .save && feed == .saved
        let hidesAsRead =
            context.configuration.feeds.hidesRead && [.open, .toggleRead, .play, .openDiscussion].contains(action)
        if opensScreen || removesRow || hidesAsRead {
            hold(story, ifMissingAt: cursor)
        }
        return intents
    }

    /// The cursor goes on at once, so that the next key is for the next story even before the engine has answered.
    private mutating func leaveRowThatGoes() {
        guard !showsHidden else { return }
        let neighbour = rows.indices.contains(cursor + 1) ? cursor + 1 : cursor - 1
        returnID = rows[cursor].id
        selectedID = neighbour >= 0 ? rows[neighbour].id : nil
        selectedStory = nil
    }

    private mutating func rest() {
        returnID = selectedID ?? returnID
        selectedID = nil
        topID = nil
    }
}
