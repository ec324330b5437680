import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// An article's scroll position, pictures and search. Block 0 is the heading, and the text's blocks follow.
///
/// A block is laid out only when it nears the screen, so that a long article does not slow down key presses.
struct ArticleView {
    /// Laid-out lines by block. The cache is a class so that non-mutating drawing code can fill it.
    private final class LineCache {
        static let blocksKept: Int = 400
        var blocks: [Int: [Line]] = [:]
    }

    private static let longestLine: Int = 80

    private(set) var text: ArticleText = ArticleText(own: nil, page: nil)
    private(set) var search: ArticleSearch?
    private(set) var showsPictures: Bool = false
    /// The screen lays out the heading, because the heading includes an age that changes over time.
    var heading: [Line] = []
    /// The lines after the text, such as a note on why the text is incomplete.
    var closing: [Line] = []
    var selection: BlockSelection?

    private var scroll: BlockScroll = BlockScroll()
    private var size: Size = Size(columns: 1, rows: 1)
    private var cache: LineCache = LineCache()
    /// Pictures by block index. A picture is added when it first appears on screen.
    private var pictures: [Int: PictureView] = [:]
    private var coloring: CodeColoring = CodeColoring()
    /// The footnotes that are shown under each block.
    private var openFootnotes: [Int: [Int]] = [:]
    private var pictureOrigin: PageLink.Origin = .page("")

    static func width(in size: Size) -> DocumentView.Width {
        let room = size.columns - 2 * margin(in: size)
        return DocumentView.Width(prose: min(room, longestLine), links: room)
    }

    var loads: [any BackgroundLoad] { pictures.values.compactMap(\.load) + coloring.loads }

    var hasPictures: Bool { text.document.blocks.indices.contains { pictureAddress(ofBlock: $0 + 1) != nil } }

    var place: ArticlePlace {
        let top = scroll.visibleParts(layout).first
        return ArticlePlace(block: top?.block ?? 0, linesPassed: top?.lines.lowerBound ?? 0)
    }

    var isAtEnd: Bool {
        guard let last = scroll.visibleParts(layout).last else { return true }
        return last.block == layout.count - 1 && last.lines.upperBound == layout.height(last.block)
    }

    /// The percentage of blocks that are on screen or above it.
    var percentRead: Int {
        isAtEnd ? 100 : 100 * (scroll.visibleParts(layout).last?.block ?? 0) / layout.count
    }

    /// The index of the first link or footnote on screen or below it.
    var nextReferenceIndex: Int {
        let top = place.block - 1
        return text.references.firstIndex { $0.block >= top } ?? 0
    }

    var lines: [Line] {
        let parts = scroll.visibleParts(layout)
        let visible = parts.flatMap { part in
            let isSelected = selection?.range.contains(part.block - 1) == true
            return lines(ofBlock: part.block)[part.lines].map { isSelected ? $0.marked(as: .marked) : $0 }
        }
        let highlighted = visible.map { $0.highlighting([search?.words ?? ""]) }
        let indented = highlighted.indented(by: .spaces(Self.margin(in: size)))
        return PositionBar(showing: parts, of: layout).drawn(beside: indented, size: size)
    }

    mutating func show(_ newText: ArticleText, picturesFrom origin: PageLink.Origin) {
        text = newText
        pictureOrigin = origin
        cache = LineCache()
        (pictures, coloring, openFootnotes, selection) = ([:], CodeColoring(), [:], nil)
        scroll.selected = min(scroll.selected, layout.count - 1)
        search(for: search?.words)
    }

    mutating func go(to place: ArticlePlace) {
        scroll = BlockScroll(selected: min(max(0, place.block), layout.count - 1), line: -max(0, place.linesPassed))
    }

    mutating func update(in context: ScreenContext) {
        if context.size.columns != size.columns {
            cache = LineCache()
        }
        size = context.size
        scroll.settle(layout)
        // Anchor to the top block, so that the view stays still when a picture further down loads and grows.
        go(to: place)
        if showsPictures {
            updatePictures(in: context)
            // A picture that is drawn anew may be shorter than the part of it that was scrolled past.
            scroll.settle(layout)
        }
        let shown = scroll.visibleParts(layout).compactMap { part in
            textBlock(part.block).map { (index: part.block, block: $0) }
        }
        coloring.update(showing: shown, services: context.services).forEach { cache.blocks[$0] = nil }
    }

    /// Shows a footnote under the block that has its mark, or hides it again. Returns false if the text lacks the note.
    mutating func toggleFootnote(_ number: Int, markedIn index: Int) -> Bool {
        guard !text.document.footnote(number, markedIn: index).isEmpty else { return false }
        let block = index + 1
        openFootnotes[block] = Set(openFootnotes[block] ?? []).symmetricDifference([number]).sorted()
        cache.blocks[block] = nil
        reveal(block, showingEnd: true)
        return true
    }

    /// The footnote that a click on this line picks: the first whose mark is there and that is not shown, or else the last.
    func footnote(atLine line: Int) -> Anchor? {
        let places = scroll.visibleParts(layout).flatMap { part in part.lines.map { (block: part.block, line: $0) } }
        guard places.indices.contains(line), case let (block, offset) = places[line] else { return nil }
        let written = lines(ofBlock: block)[offset].text
        let marks = (textBlock(block)?.footnoteMarks ?? []).filter { written.contains(Document.Run(footnote: $0).text) }
        return (marks.first { openFootnotes[block]?.contains($0) != true } ?? marks.last).map {
            .footnote($0, block: block - 1)
        }
    }

    /// Starts at the first block whose start is on screen, or at the one that fills it.
    mutating func startSelecting() {
        let parts = scroll.visibleParts(layout)
        let first = parts.first { $0.lines.lowerBound == 0 && $0.block > 0 } ?? parts.first
        selection = BlockSelection(text.document, from: (first?.block ?? 0) - 1)
        revealSelection()
    }

    mutating func revealSelection() {
        selection.map { reveal($0.cursor + 1, showingEnd: false) }
    }

    private mutating func reveal(_ block: Int, showingEnd: Bool) {
        scroll.select(block, layout, showingEnd: showingEnd)
    }

    mutating func togglePictures() {
        showsPictures.toggle()
        pictures = [:]
    }

    /// Returns whether the action was a movement.
    mutating func move(_ action: Action) -> Bool {
        if let distance = layout.distance(of: action == .readOn ? .pageDown : action) {
            if distance < 0 || !isAtEnd {
                scroll.scroll(by: distance, layout)
            }
            return true
        }
        switch action {
        case .first: scroll = BlockScroll()
        case .last: scroll = BlockScroll(selected: layout.count - 1, line: size.rows - layout.height(layout.count - 1))
        case .nextHeading: goToHeading(among: place.block + 1..<layout.count, otherwise: nil)
        case .previousHeading:
            goToHeading(among: (0..<place.block + min(1, place.linesPassed)).reversed(), otherwise: 0)
        default: return false
        }
        return true
    }

    /// Nil ends the search.
    mutating func search(for words: String?) {
        search = words.map { ArticleSearch(for: $0, in: text.document) }
    }

    mutating func showMatch(_ direction: SearchDirection) {
        let topBlock = place.block - 1
        guard let match = search?.advance(direction, fromBlock: topBlock), let search else { return }
        let block = match.block + 1
        let line = search.line(of: match, in: lines(ofBlock: block))
        let isOnScreen = scroll.visibleParts(layout).contains { $0.block == block && $0.lines.contains(line) }
        if !isOnScreen {
            scroll = BlockScroll(selected: block, line: size.rows / 3 - line)
        }
    }

    private static func margin(in size: Size) -> Int {
        size.columns > longestLine + 4 ? 2 : 1
    }

    /// The last block is `closing`.
    private var layout: BlockScroll.Layout {
        BlockScroll.Layout(count: text.document.blocks.count + 2, rows: size.rows) { lines(ofBlock: $0).count }
    }

    private mutating func goToHeading(among blocks: some Sequence<Int>, otherwise fallback: Int?) {
        guard let target = blocks.first(where: { textBlock($0)?.isHeading == true }) ?? fallback else { return }
        scroll = BlockScroll(selected: target)
    }

    private func textBlock(_ block: Int) -> Document.Block? {
        text.document.blocks.indices.contains(block - 1) ? text.document.blocks[block - 1] : nil
    }

    private func pictureAddress(ofBlock block: Int) -> String? {
        guard case .picture(let address) = textBlock(block)?.kind else { return nil }
        return address
    }

    private mutating func updatePictures(in context: ScreenContext) {
        let width = Self.width(in: size).prose
        for part in scroll.visibleParts(layout) where pictures[part.block] == nil {
            pictures[part.block] = pictureAddress(ofBlock: part.block).map {
                PictureView(PageLink($0, from: pictureOrigin))
            }
        }
        for block in pictures.keys {
            pictures[block]?.update(width: width, in: context)
        }
    }

    /// Returns the block's lines, including any blank line that follows the block.
    private func lines(ofBlock block: Int) -> [Line] {
        guard block > 0 else { return heading + [Line()] }
        guard let content = textBlock(block) else { return closing.isEmpty ? [Line()] : closing + [Line()] }

        let width = Self.width(in: size)
        let isLast = block == text.document.blocks.count && closing.isEmpty
        let gap = isLast || text.document.isTight(after: block - 1) ? [] : [Line()]
        if let picture = pictures[block] {
            return picture.lines(width: width.prose) + gap
        }
        if cache.blocks.count > LineCache.blocksKept {
            cache.blocks = [:]
        }
        let lines =
            cache.blocks[block] ?? DocumentView.lines(of: coloring.colored(content, at: block), width: width)
            + footnoteLines(under: block)
        cache.blocks[block] = lines
        return gap.isEmpty ? lines : lines + gap
    }

    private func footnoteLines(under block: Int) -> [Line] {
        let bar = Line("│ ", .footnote)
        return (openFootnotes[block] ?? []).flatMap { number in
            let note = Document(blocks: text.document.footnote(number, markedIn: block - 1))
            return DocumentView(note, width: Self.width(in: size).narrowed(by: bar.width)).lines.indented(by: bar)
        }
    }
}
