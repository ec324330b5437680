import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// A view on a discussion: the selection, the folds, and which new comments have been on screen.
struct ThreadView {

    /// Without the comments that the filter leaves out.
    private(set) var discussion: DiscussionSnapshot
    private var allRows: [CommentRow] = []
    private(set) var filter: ThreadFilter?
    /// Within the selected comment.
    var selection: BlockSelection?
    private(set) var summary: DiscussionSummary
    private var outline: ThreadOutline = ThreadOutline()
    private var scroll: BlockScroll = BlockScroll()
    private(set) var folds: ThreadFolds = ThreadFolds()
    private(set) var search: ThreadSearch?
    /// The place to go to once its comment has loaded.
    private var awaitedPlace: DiscussionPlace?
    /// True after a jump or a fold that may leave most of the screen empty.
    private var needsFilling: Bool = false
    /// Comments that were on screen in an earlier visit, and so are not marked as new.
    private var viewedBefore: Set<PostID> = []
    private var viewed: Set<PostID> = []
    /// The comments marked as new. The mark stays for the whole visit, so that the user can find them.
    private var newComments: Set<PostID> = []
    let documents: DocumentViewCache = DocumentViewCache()

    init(_ discussion: DiscussionSnapshot) {
        self.discussion = discussion
        summary = DiscussionSummary(discussion)
    }

    var selectedRow: CommentRow? { outline.row(of: scroll.selected) }
    var unviewedCount: Int { newComments.count(where: isUnviewed) }

    var place: DiscussionPlace {
        var place = DiscussionPlace()
        place.selected = awaitedPlace?.selected ?? selectedRow?.id
        place.line = awaitedPlace?.line ?? scroll.line
        place.folded = folds.folded
        place.viewed = viewed
        return place
    }

    /// Call this before `show`. A `comment` to start at overrides the place's own selection.
    mutating func restore(_ earlierPlace: DiscussionPlace?, startingAt comment: PostID?) {
        var place = earlierPlace ?? DiscussionPlace()
        if let comment {
            place.selected = comment
            place.line = 0
            place.folded = []
            needsFilling = true
        }
        folds = ThreadFolds(folded: place.folded)
        viewedBefore = place.viewed
        viewed = place.viewed
        awaitedPlace = place.selected == nil ? nil : place
        scroll = BlockScroll(line: place.selected == nil ? place.line : 0)
    }

    mutating func show(_ newDiscussion: DiscussionSnapshot) {
        discussion = newDiscussion
        summary = DiscussionSummary(discussion)
        allRows = discussion.rows
        newComments = Set(discussion.rows.filter(discussion.cameAfterFirstVisit).map(\.id)).subtracting(viewedBefore)
        applyFilter()
        goToAwaitedPlace()
    }

    /// Starts a filter if there is none. The change may end it, by returning false.
    mutating func changeFilter(in context: ScreenContext, _ change: (inout ListFilter) -> Bool) {
        var changed = filter ?? ThreadFilter(for: allRows)
        let earlierRule = changed.field.rule
        filter = change(&changed.field) ? changed : nil
        guard filter?.field.rule != earlierRule else { return }
        awaitedPlace = nil
        applyFilter()
        if filter?.field.rule != nil {
            scroll = BlockScroll(selected: min(1, outline.blockCount - 1))
        }
    }

    mutating func startSelecting() {
        let text = selectedRow == nil ? discussion.story?.text : selectedRow?.comment?.text
        selection = text.flatMap { BlockSelection(allOf: $0.document) }
        if let index = outline.rowIndex(of: scroll.selected), selection != nil,
            folds.state(of: discussion.rows[index]) == .folded
        {
            folds.reveal(outline.lineage(ofRow: index))
            rebuildOutline()
        }
    }

    mutating func revealSelection(in context: ScreenContext) {
        guard let selection else { return }
        let painter = painter(in: context)
        let start = painter.textLines(of: selection.cursor...selection.cursor, in: selectedRow).lowerBound
        scroll.reveal(
            offset: drawnBlock(scroll.selected, painter: painter).heading.count + start, rows: context.size.rows)
    }

    private mutating func applyFilter() {
        discussion.rows = filter?.field.rule == nil ? allRows : filter?.narrowing(allRows) ?? []
        search(for: search?.words)
        rebuildOutline()
    }

    mutating func update(in context: ScreenContext) {
        let mutedAuthors = Set(context.configuration.feeds.mutes.flatMap(\.authors))
        if folds.mutedAuthors != mutedAuthors {
            folds.mutedAuthors = mutedAuthors
            rebuildOutline()
        }
        let layout = layout(in: context)
        if needsFilling, discussion.isLoaded {
            scroll.fill(layout)
            needsFilling = false
        }
        scroll.settle(layout)
        guard !newComments.isEmpty, !context.isPreview else { return }
        for part in scroll.visibleParts(layout) {
            guard let row = outline.row(of: part.block), newComments.contains(row.id) else { continue }
            // Skip the block's first line, which is only the heading, and its last, which is blank.
            let textLines = 1..<max(1, layout.height(part.block) - 1)
            if part.lines.overlaps(textLines) {
                viewed.insert(row.id)
            }
        }
    }

    func lines(in context: ScreenContext) -> [Line] {
        let painter = painter(in: context)
        let layout = layout(in: context)
        let parts = scroll.visibleParts(layout)
        let firstWithHeading = parts.first { $0.lines.contains(0) }?.block ?? 0
        let lines = parts.flatMap { part in
            let cursor = Line.cursorBar(isSelected: part.block == scroll.selected && !context.isPreview)
            var block = drawnBlock(part.block, painter: painter, firstWithHeading: firstWithHeading)
            if let selection, part.block == scroll.selected {
                for index in painter.textLines(of: selection.range, in: selectedRow).clamped(to: block.text.indices) {
                    block.text[index] = block.text[index].marked(as: .marked)
                }
            }
            return block.lines(part.lines, margin: cursor + .spaces(1))
        }
        let highlighted = lines.map { $0.highlighting([search?.words ?? ""]) }
        return PositionBar(showing: parts, of: layout).drawn(beside: highlighted, size: context.size)
    }

    mutating func move(_ action: Action, in context: ScreenContext) {
        awaitedPlace = nil
        let layout = layout(in: context)
        let selected = scroll.selected

        switch action {
        case .down: scroll.stepDown(layout)
        case .up: scroll.stepUp(layout)
        case .nextComment: scroll.select(selected + 1, layout)
        case .previousComment: scroll.select(selected - 1, layout)
        case .first: scroll.select(0, layout)
        case .last: scroll.select(outline.blockCount - 1, layout, showingEnd: true)
        case .parent, .nextThread, .previousThread, .nextSibling, .previousSibling:
            scroll.select(outline.target(of: action, from: selected) ?? selected, layout)
        case .fold, .overview, .fewerLevels, .moreLevels: changeFolds(action)
        default: layout.distance(of: action).map { scroll.scroll(by: $0, layout) }
        }
    }

    /// Selects the comment on the line without scrolling. Returns true if the click was on the comment's heading, which
    /// toggles the fold.
    mutating func click(line: Int, in context: ScreenContext) -> Bool {
        var top = 0
        for part in scroll.visibleParts(layout(in: context)) {
            let start = top - part.lines.lowerBound
            top += part.lines.count
            guard line < top else { continue }
            awaitedPlace = nil
            scroll = BlockScroll(selected: part.block, line: start)
            return line == start
        }
        return false
    }

    /// Returns false if there is no new comment.
    mutating func selectNextNew(in context: ScreenContext) -> Bool {
        selectRow(.forward, in: context) { [newComments] in newComments.contains($0.id) }
    }

    /// Nil ends the search.
    mutating func search(for words: String?) {
        search = words.map { ThreadSearch(for: $0, in: discussion) }
    }

    /// Selects the next comment that matches the search, or else the story.
    mutating func selectMatch(_ direction: SearchDirection, in context: ScreenContext) {
        guard let search else { return }
        let matches = Set(search.comments)
        let staysOnStory = direction == .hereOrForward && selectedRow == nil && search.isInStory
        let isInComment = !staysOnStory && selectRow(direction, in: context) { matches.contains($0.id) }
        if !isInComment {
            move(.first, in: context)
        }

        let selectedLines = drawnBlock(scroll.selected, painter: painter(in: context)).allLines
        if let offset = selectedLines.firstIndex(where: { search.sought.count(in: $0.text) > 0 }) {
            scroll.reveal(offset: offset, rows: context.size.rows)
        }
    }

    /// Wraps around at the ends, and opens any folds that hide the match.
    private mutating func selectRow(
        _ direction: SearchDirection, in context: ScreenContext, where matches: (CommentRow) -> Bool
    ) -> Bool {
        let order = direction.order(of: discussion.rows.indices, from: outline.rowIndex(of: scroll.selected))
        guard let index = order.first(where: { matches(discussion.rows[$0]) }) else { return false }
        awaitedPlace = nil
        folds.reveal(outline.lineage(ofRow: index))
        rebuildOutline()
        scroll.select(outline.block(ofComment: discussion.rows[index].id) ?? 0, layout(in: context))
        return true
    }

    private mutating func changeFolds(_ action: Action) {
        switch (action, selectedRow) {
        case (.fold, let row?): folds.toggle(row)
        case (.overview, _): folds.toggleOverview()
        case (.fewerLevels, _): folds.showOneLevelFewer(of: discussion.rows)
        case (.moreLevels, _): folds.showOneLevelMore(of: discussion.rows)
        default: return
        }
        needsFilling = action != .fold
        scroll.line = max(0, scroll.line)
        rebuildOutline()
    }

    /// Keeps the selection on its comment, or on the fold that hides it. If the comment is gone, selects a neighbour.
    private mutating func rebuildOutline() {
        let selectedID = selectedRow?.id
        outline = ThreadOutline(rows: discussion.rows, folds: folds)
        scroll.selected = outline.block(ofComment: selectedID) ?? min(scroll.selected, outline.blockCount - 1)
    }

    private mutating func goToAwaitedPlace() {
        guard let place = awaitedPlace else { return }
        if let block = outline.block(ofComment: place.selected) {
            scroll = BlockScroll(selected: block, line: place.line)
            awaitedPlace = nil
        } else if discussion.isLoaded {
            awaitedPlace = nil
        }
    }

    private func painter(in context: ScreenContext) -> CommentPainter {
        var painter = CommentPainter(
            discussion: discussion, commentCount: summary.commentCount, time: context.time,
            page: .screen(columns: context.size.columns), documents: documents)
        painter.ownName = context.ownName(on: discussion.id.service)
        painter.isFiltered = filter?.field.rule != nil
        return painter
    }

    private func layout(in context: ScreenContext) -> BlockScroll.Layout {
        let painter = painter(in: context)
        return BlockScroll.Layout(count: outline.blockCount, rows: context.size.rows) { [outline, folds] block in
            guard let row = outline.row(of: block) else { return painter.storyBlock.height }
            return painter.height(of: row, isFolded: folds.state(of: row) == .folded)
        }
    }

    /// `firstWithHeading` is the first block whose author's name is on screen.
    private func drawnBlock(_ block: Int, painter: CommentPainter, firstWithHeading: Int = 0) -> ThreadBlock {
        guard let row = outline.row(of: block) else { return painter.storyBlock }
        return painter.block(of: row, situation(of: row, at: block, firstWithHeading: firstWithHeading))
    }

    private func situation(of row: CommentRow, at block: Int, firstWithHeading: Int) -> CommentPainter.Situation {
        var situation = CommentPainter.Situation()
        situation.fold = folds.state(of: row)
        situation.isMuted = folds.isMuted(row)
        situation.isNew = newComments.contains(row.id)
        situation.next = outline.row(of: block + 1)
        if situation.fold != .open {
            situation.hiddenNewCount = outline.descendants(of: block).count { isUnviewed($0.id) }
        }
        if row.depth > 0 {
            let parent = outline.parentBlock(of: block)
            situation.unseenParent = parent < firstWithHeading ? outline.row(of: parent) : nil
        }
        return situation
    }

    private func isUnviewed(_ comment: PostID) -> Bool {
        newComments.contains(comment) && !viewed.contains(comment)
    }
}
