import Discussions
import NewsModel
import TerminalUI
import Text

/// A view on a discussion: the selection, the folds, and which new comments have been on screen.
struct ThreadView {
    enum Direction {
        case forward, backward
        /// The selection itself may be the match.
        case hereOrForward
    }

    private(set) var discussion: DiscussionSnapshot
    private(set) var summary: DiscussionSummary
    private var outline: ThreadOutline = ThreadOutline()
    private var scroll: BlockScroll = BlockScroll()
    private var folded: Set<Int> = []
    /// The place to go to once its comment has loaded.
    private var awaitedPlace: DiscussionPlace?
    /// These had been on screen before this visit, and so carry no mark in it.
    private var viewedBefore: Set<Int> = []
    private var viewed: Set<Int> = []
    /// The comments that are marked as new. They keep the mark for this visit, so that the user can find them.
    private var newComments: Set<Int> = []
    let documents: DocumentViewCache = DocumentViewCache()

    init(_ discussion: DiscussionSnapshot) {
        self.discussion = discussion
        summary = DiscussionSummary(discussion)
    }

    var selectedRow: CommentRow? { outline.row(of: scroll.selected) }
    var unviewedCount: Int { newComments.count { !viewed.contains($0) } }

    var place: DiscussionPlace {
        var place = DiscussionPlace()
        place.selected = awaitedPlace?.selected ?? selectedRow?.id
        place.line = awaitedPlace?.line ?? scroll.line
        place.folded = folded
        place.viewed = viewed
        return place
    }

    /// Call it before `show`. A comment to start at wins over the place's own selection.
    mutating func restore(_ earlierPlace: DiscussionPlace?, startingAt comment: Int?) {
        var place = earlierPlace ?? DiscussionPlace()
        if let comment {
            place.selected = comment
            place.line = 0
            place.folded = []
        }
        folded = place.folded
        viewedBefore = place.viewed
        viewed = place.viewed
        awaitedPlace = place.selected == nil ? nil : place
        scroll = BlockScroll(line: place.selected == nil ? place.line : 0)
    }

    mutating func show(_ newDiscussion: DiscussionSnapshot) {
        discussion = newDiscussion
        summary = DiscussionSummary(discussion)
        newComments = Set(discussion.rows.filter(discussion.cameAfterFirstVisit).map(\.id)).subtracting(viewedBefore)
        rebuildOutline()
        goToAwaitedPlace()
    }

    mutating func update(in context: ScreenContext) {
        let layout = layout(in: context)
        scroll.settle(layout)
        guard !newComments.isEmpty else { return }
        for part in scroll.visibleParts(layout) {
            guard let row = outline.row(of: part.block), newComments.contains(row.id) else { continue }
            // Its first line is only the heading, and its last is blank.
            let textLines = 1..<max(1, layout.height(part.block) - 1)
            if part.lines.overlaps(textLines) {
                viewed.insert(row.id)
            }
        }
    }

    func lines(in context: ScreenContext) -> [Line] {
        let painter = painter(in: context)
        return scroll.visibleParts(layout(in: context)).flatMap { part in
            lines(of: part.block, painter: painter, range: part.lines)
        }
    }

    mutating func move(_ action: Action, in context: ScreenContext) {
        awaitedPlace = nil
        let layout = layout(in: context)
        let selected = scroll.selected
        // Two lines of the last page stay in view.
        let page = max(1, context.size.rows - 2)
        let halfPage = max(1, context.size.rows / 2)
        switch action {
        case .down: scroll.stepDown(layout)
        case .up: scroll.stepUp(layout)
        case .nextComment: scroll.select(selected + 1, layout)
        case .previousComment: scroll.select(selected - 1, layout)
        case .pageDown: scroll.scrollDown(by: page, layout)
        case .pageUp: scroll.scrollUp(by: page, layout)
        case .halfPageDown: scroll.scrollDown(by: halfPage, layout)
        case .halfPageUp: scroll.scrollUp(by: halfPage, layout)
        case .first: scroll.select(0, layout)
        case .last: scroll.select(outline.blockCount - 1, layout, showingEnd: true)
        case .parent: scroll.select(outline.block(ofComment: selectedRow?.parent) ?? 0, layout)
        case .nextThread: scroll.select(outline.nextTopLevelBlock(after: selected) ?? selected, layout)
        case .previousThread: scroll.select(outline.previousTopLevelBlock(before: selected) ?? 0, layout)
        case .fold: toggleFold()
        default: break
        }
    }

    /// Returns whether there is one.
    mutating func selectNextNew(in context: ScreenContext) -> Bool {
        selectRow(.forward, in: context) { [newComments] in newComments.contains($0.id) }
    }

    /// Selects the next comment that holds the words, or else the story if it does. Returns whether any does.
    mutating func find(_ words: String, _ direction: Direction, in context: ScreenContext) -> Bool {
        let words = words.lowercased()
        let isInStory = discussion.story?.text?.plainText.lowercased().contains(words) ?? false
        let staysOnStory = direction == .hereOrForward && selectedRow == nil && isInStory
        let isInComment = !staysOnStory && selectRow(direction, in: context) { $0.comment?.holds(words) ?? false }
        guard isInComment || isInStory else { return false }
        if !isInComment {
            move(.first, in: context)
        }
        let selectedLines = lines(of: scroll.selected, painter: painter(in: context), range: 0..<Int.max)
        if let offset = selectedLines.firstIndex(where: { $0.text.lowercased().contains(words) }) {
            scroll.reveal(offset: offset, rows: context.size.rows)
        }
        return true
    }

    /// Goes round at the ends, and unfolds what hides the match.
    private mutating func selectRow(
        _ direction: Direction, in context: ScreenContext, where matches: (CommentRow) -> Bool
    ) -> Bool {
        guard let index = searchOrder(direction).first(where: { matches(discussion.rows[$0]) }) else { return false }
        awaitedPlace = nil
        folded.subtract(outline.lineage(ofRow: index))
        rebuildOutline()
        scroll.select(outline.block(ofComment: discussion.rows[index].id) ?? 0, layout(in: context))
        return true
    }

    private func searchOrder(_ direction: Direction) -> [Int] {
        let all = discussion.rows.indices
        guard let current = outline.rowIndex(of: scroll.selected) else {
            return direction == .backward ? all.reversed() : Array(all)
        }
        let before = Array(all[..<current])
        let after = Array(all[(current + 1)...])
        return switch direction {
        case .forward: after + before + [current]
        case .backward: before.reversed() + after.reversed() + [current]
        case .hereOrForward: [current] + after + before
        }
    }

    private mutating func toggleFold() {
        guard let id = selectedRow?.id else { return }
        folded.formSymmetricDifference([id])
        scroll.line = max(0, scroll.line)
        rebuildOutline()
    }

    /// The selection stays on its comment. If that has gone, a neighbour takes it.
    private mutating func rebuildOutline() {
        let selectedID = selectedRow?.id
        outline = ThreadOutline(rows: discussion.rows, folded: folded)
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
        CommentPainter(
            discussion: discussion, commentCount: summary.commentCount, time: context.time,
            page: .screen(columns: context.size.columns), documents: documents)
    }

    private func layout(in context: ScreenContext) -> BlockScroll.Layout {
        let painter = painter(in: context)
        return BlockScroll.Layout(count: outline.blockCount, rows: context.size.rows) { [outline, folded] block in
            guard let row = outline.row(of: block) else { return painter.storyBlock.height }
            return painter.height(of: row, isFolded: folded.contains(row.id))
        }
    }

    private func lines(of block: Int, painter: CommentPainter, range: Range<Int>) -> [Line] {
        let drawn = outline.row(of: block).map { row in
            painter.block(of: row, isFolded: folded.contains(row.id), isNew: newComments.contains(row.id))
        }
        let cursor = Line.cursorBar(isSelected: block == scroll.selected) + .spaces(1)
        return (drawn ?? painter.storyBlock).lines(range, margin: cursor)
    }
}

extension Comment {
    /// The words must be in lower case.
    fileprivate func holds(_ words: String) -> Bool {
        "\(author ?? "") \(text.plainText)".lowercased().contains(words)
    }
}
