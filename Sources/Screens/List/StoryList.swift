import Feeds

/// A cursor and a view on one feed, which hold on to their stories while the feed moves.
struct StoryList {
    let feed: Feed
    /// The `earlier` line stands below the last of these.
    var missed: Set<StoryID> = []
    private(set) var rows: [FeedRow] = []
    private(set) var window: Range<Int> = 0..<0
    private(set) var cursor: Int = 0
    /// Nil while the cursor rests on the first row.
    private var selected: StoryID?
    /// The selected story as last seen, for when it leaves the feed.
    private var held: Story?
    /// Nil while the view is at the top.
    private var top: StoryID?
    private var leftAt: StoryID?

    init(feed: Feed) {
        self.feed = feed
    }

    var visibleIDs: [StoryID] { rows[window].map(\.id) }

    func story(_ id: StoryID, in scene: Scene) -> Story? {
        scene.snapshot.stories[id] ?? (held?.id == id ? held : nil)
    }

    func unseenAbove(in scene: Scene) -> Int {
        let unseen = scene.snapshot[feed].unseen
        return unseen.isEmpty ? 0 : rows[..<window.lowerBound].count { unseen.contains($0.id) }
    }

    mutating func select(_ id: StoryID) {
        (leftAt, selected) = (selected ?? leftAt, id)
    }

    /// Lets an unattended pane show what is current.
    mutating func restIfScrolled(in scene: Scene) {
        guard window.lowerBound > 0 else { return }
        rest()
        settle(in: scene)
    }

    mutating func settle(in scene: Scene) {
        let departed = rows.indices.contains(cursor) && rows[cursor].id == held?.id ? rows[cursor] : nil
        rows = scene.snapshot[feed].rows
        if let departed, departed.id == selected, !rows.contains(where: { $0.id == selected }) {
            rows.insert(departed, at: min(cursor, rows.count))
        }
        let found = selected.flatMap { id in rows.firstIndex { $0.id == id } }
        // A row that never loaded has nothing to stay for: its neighbour takes the cursor.
        cursor = found ?? (selected == nil ? 0 : max(0, min(cursor, rows.count - 1)))
        if selected != nil { selected = rows.isEmpty ? nil : rows[cursor].id }
        held = selected.flatMap { story($0, in: scene) }.flatMap { $0.isWithdrawn && held?.id != $0.id ? nil : $0 }

        let start = top.map { id in rows.firstIndex { $0.id == id } ?? window.lowerBound } ?? 0
        let painter = ListPainter(list: self, scene: scene)
        window = Scrolling.window(
            top: start, selected: cursor, count: rows.count, height: scene.size.rows, heightOf: painter.height)
        top = window.lowerBound > 0 ? rows[window.lowerBound].id : nil
    }

    mutating func handle(_ action: Action, in scene: Scene) -> [Intent] {
        if action == .refresh { return [.effect(.feed(.refresh))] }
        guard !rows.isEmpty else { return [] }
        if action == .first {
            rest()
        } else if action == .returnToStory {
            guard let leftAt, rows.contains(where: { $0.id == leftAt }) else {
                return [.notice("There is no story to return to")]
            }
            (selected, self.leftAt) = (leftAt, rows[cursor].id)
        } else if let target = Scrolling.target(of: action, from: cursor, count: rows.count, page: window.count - 1) {
            if action != .up && action != .down && top != nil || action == .pageDown || action == .halfPageDown {
                let start = max(0, window.lowerBound + target - cursor)
                top = start > 0 ? rows[min(start, target)].id : nil
            }
            if action == .last { leftAt = rows[cursor].id }
            if target != cursor || selected != nil { selected = rows[target].id }
        } else {
            guard let story = story(rows[cursor].id, in: scene) else {
                return [.notice("This story has not loaded yet")]
            }
            // Back from a screen of its own, the cursor must be where it was.
            if action == .comments || action == .details { selected = story.id }
            // An unsaved story then stays under the cursor, where the same key brings it back.
            if action == .save, feed == .saved { (selected, held) = (story.id, story) }
            return [.act(action, on: story)]
        }
        return []
    }

    func lines(in scene: Scene) -> [Line] {
        ListPainter(list: self, scene: scene).lines
    }

    private mutating func rest() {
        (leftAt, selected, top) = (selected ?? leftAt, nil, nil)
    }
}
