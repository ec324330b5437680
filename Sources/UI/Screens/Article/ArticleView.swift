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

    private var scroll: BlockScroll = BlockScroll()
    private var size: Size = Size(columns: 1, rows: 1)
    private var cache: LineCache = LineCache()
    /// Pictures by block index. A picture is added when it first appears on screen.
    private var pictures: [Int: PictureView] = [:]
    private var pictureOrigin: PageLink.Origin = .page("")

    static func width(in size: Size) -> DocumentView.Width {
        let room = size.columns - 2 * margin(in: size)
        return DocumentView.Width(prose: min(room, longestLine), links: room)
    }

    var loads: [any BackgroundLoad] { pictures.values.compactMap(\.load) }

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

    /// The zero-based index of the first link on screen or below it.
    var nextLinkIndex: Int {
        let following = text.document.blocks.dropFirst(max(0, place.block - 1)).lazy.flatMap(\.allRuns)
        return following.compactMap(\.address).first.flatMap(text.links.firstIndex) ?? 0
    }

    var lines: [Line] {
        let parts = scroll.visibleParts(layout)
        let visible = parts.flatMap { lines(ofBlock: $0.block)[$0.lines] }
        let highlighted = visible.map { $0.highlighting([search?.words ?? ""]) }
        let indented = highlighted.indented(by: .spaces(Self.margin(in: size)))
        return PositionBar(showing: parts, of: layout).drawn(beside: indented, size: size)
    }

    mutating func show(_ newText: ArticleText, picturesFrom origin: PageLink.Origin) {
        text = newText
        pictureOrigin = origin
        cache = LineCache()
        pictures = [:]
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
        }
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
        let lines = cache.blocks[block] ?? DocumentView.lines(of: content, width: width)
        cache.blocks[block] = lines
        return gap.isEmpty ? lines : lines + gap
    }
}
