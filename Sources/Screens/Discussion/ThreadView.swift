import Feeds

/// A window on a discussion, anchored to the selected comment, so that replies arriving elsewhere never move it.
///
/// It counts in entries: 0 is the story, and the comments that no fold hides follow.
struct ThreadView {
    private(set) var discussion: DiscussionSnapshot
    private(set) var place: DiscussionPlace
    /// For each entry after the story, its index in the discussion's rows.
    private var shown: [Int] = []
    private var entry: Int = 0

    init(discussion: DiscussionSnapshot, place: DiscussionPlace) {
        self.discussion = discussion
        self.place = place
    }

    var selectedRow: CommentRow? { row(at: entry) }

    private var entryCount: Int { shown.count + 1 }
    /// The place names a comment that has yet to load.
    private var isAwaitingPlace: Bool { entry == 0 && place.selected != nil }

    mutating func show(_ discussion: DiscussionSnapshot, at place: DiscussionPlace?) {
        self.discussion = discussion
        self.place = place ?? self.place
        applyFolds()
    }

    mutating func settle(in scene: Scene) {
        guard !isAwaitingPlace else { return }
        place.line = max(1 - height(of: entry, in: scene), min(place.line, scene.size.rows - 1))
        place.line = min(place.line, extent(of: (0..<entry).reversed(), upTo: place.line, in: scene))
    }

    func lines(in scene: Scene) -> [Line] {
        var (first, top) = (entry, isAwaitingPlace ? 0 : place.line)
        while top > 0, first > 0 { (first, top) = (first - 1, top - height(of: first - 1, in: scene)) }
        var lines: [Line] = []
        for entry in first..<entryCount where lines.count + top < scene.size.rows { lines += block(entry, in: scene) }
        return Array(lines.dropFirst(max(0, -top)))
    }

    mutating func move(_ action: Action, in scene: Scene) {
        if isAwaitingPlace { (place.selected, place.line) = (nil, 0) }
        let rows = scene.size.rows
        switch action {
        case .down where place.line + height(of: entry, in: scene) - 1 > rows: place.line -= 1
        case .up where place.line < 0: place.line += 1
        case .down, .nextComment: select(entry + 1, in: scene)
        case .up, .previousComment: select(entry - 1, in: scene, showingEnd: action == .up)
        case .pageDown, .halfPageDown: scroll(by: max(1, action == .pageDown ? rows - 2 : rows / 2), in: scene)
        case .pageUp, .halfPageUp: scroll(by: -max(1, action == .pageUp ? rows - 2 : rows / 2), in: scene)
        case .first: select(0, in: scene)
        case .last: select(entryCount - 1, in: scene, showingEnd: true)
        case .parent: select((0..<entry).last { row(at: $0)?.id == selectedRow?.parent } ?? 0, in: scene)
        case .nextThread: select((entry + 1..<entryCount).first { row(at: $0)?.depth == 0 } ?? entry, in: scene)
        case .previousThread: select((0..<entry).last { row(at: $0)?.depth == 0 } ?? 0, in: scene)
        case .fold:
            guard let id = selectedRow?.id else { return }
            place.folded.formSymmetricDifference([id])
            place.line = max(0, place.line)
            applyFolds()
        default: break
        }
    }

    /// Selects the next comment that matches, going round at the end and unfolding what hides it.
    mutating func seek(forward: Bool, in scene: Scene, where matches: (CommentRow) -> Bool) -> Bool {
        let rows = discussion.rows
        let start = entry > 0 ? shown[entry - 1] : forward ? -1 : rows.count
        let order = rows.indices.lazy.map { (start + (forward ? $0 + 1 : -$0 - 1) + rows.count) % rows.count }
        guard let found = order.first(where: { matches(rows[$0]) }) else { return false }
        place.folded.subtract(
            rows.indices.filter { $0 <= found && found <= $0 + rows[$0].descendants }.map { rows[$0].id })
        applyFolds()
        select((shown.firstIndex(of: found) ?? -1) + 1, in: scene)
        return true
    }

    /// Scrolls within the selection, if need be, to its first line that matches.
    mutating func reveal(in scene: Scene, where matches: (Line) -> Bool) {
        guard let offset = block(entry, in: scene).firstIndex(where: matches),
            !(0..<scene.size.rows).contains(place.line + offset)
        else { return }
        place.line = scene.size.rows / 3 - offset
    }

    private mutating func select(_ target: Int, in scene: Scene, showingEnd: Bool = false) {
        guard (0..<entryCount).contains(target) else { return }
        let rows = scene.size.rows
        let distance = extent(of: min(entry, target)..<max(entry, target), upTo: rows + abs(place.line), in: scene)
        let line = place.line + (target > entry ? distance : -distance)
        let lowest = rows + 1 - height(of: target, in: scene)
        // A comment that is far off comes to the top, with its replies in view; a near one moves the least.
        let isFar = abs(target - entry) > 1 && line > lowest && !showingEnd
        place.line = isFar ? 0 : lowest < 0 && showingEnd ? lowest : max(0, min(line, lowest))
        (entry, place.selected) = (target, row(at: target)?.id)
    }

    private mutating func scroll(by lines: Int, in scene: Scene) {
        let rows = scene.size.rows
        let below = place.line + extent(of: entry..<entryCount, upTo: rows + lines - place.line, in: scene) - rows
        let above = extent(of: (0..<entry).reversed(), upTo: place.line - lines, in: scene) - place.line
        let step = lines > 0 ? min(lines, max(0, below)) : -min(-lines, max(0, above))
        guard step != 0 else { return select(lines > 0 ? entryCount - 1 : 0, in: scene, showingEnd: lines > 0) }
        place.line -= step
        while entry + 1 < entryCount, place.line < 0, case let next = place.line + height(of: entry, in: scene),
            next < rows / 2
        {
            (entry, place.line) = (entry + 1, next)
        }
        while entry > 0, place.line >= rows - 1 {
            (entry, place.line) = (entry - 1, place.line - height(of: entry - 1, in: scene))
        }
        place.selected = selectedRow?.id
    }

    private mutating func applyFolds() {
        shown = []
        var index = 0
        while index < discussion.rows.count {
            shown.append(index)
            index += 1 + (place.folded.contains(discussion.rows[index].id) ? discussion.rows[index].descendants : 0)
        }
        if let found = shown.firstIndex(where: { discussion.rows[$0].id == place.selected }) {
            entry = found + 1
        } else if discussion.isLoaded || place.selected == nil {
            entry = min(entry, entryCount - 1)
            place.selected = selectedRow?.id
        } else {
            entry = 0
        }
    }

    /// The height of these entries, measured only until it passes `limit`.
    private func extent(of entries: some Sequence<Int>, upTo limit: Int, in scene: Scene) -> Int {
        var total = 0
        for entry in entries {
            guard total <= limit else { break }
            total += height(of: entry, in: scene)
        }
        return total
    }

    private func row(at entry: Int) -> CommentRow? { entry > 0 ? discussion.rows[shown[entry - 1]] : nil }
    private func height(of entry: Int, in scene: Scene) -> Int { block(entry, in: scene).count }

    private func block(_ entry: Int, in scene: Scene) -> [Line] {
        let painter = CommentPainter(discussion: discussion, moment: scene.moment, columns: scene.size.columns)
        let isSelected = entry == self.entry
        return row(at: entry).map { painter.lines($0, isFolded: place.folded.contains($0.id), isSelected: isSelected) }
            ?? painter.storyLines(isSelected: isSelected)
    }
}
