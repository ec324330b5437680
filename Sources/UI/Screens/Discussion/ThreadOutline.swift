import NewsbellEngine
import NewsbellModel
import NewsbellText

/// The blocks of a discussion that are not hidden by folds. Block 0 is the story, and the comments follow.
struct ThreadOutline {
    private let rows: [CommentRow]
    /// For each block after the story, its index in `rows`.
    private var shownRows: [Int] = []

    init(rows: [CommentRow] = [], folds: ThreadFolds = ThreadFolds()) {
        self.rows = rows
        var index = 0
        while index < rows.count {
            shownRows.append(index)
            let hiddenCount = folds.state(of: rows[index]) == .open ? 0 : rows[index].descendants
            index += 1 + hiddenCount
        }
    }

    var blockCount: Int { shownRows.count + 1 }

    /// Nil for the story, and past the end.
    func rowIndex(of block: Int) -> Int? {
        (1..<blockCount).contains(block) ? shownRows[block - 1] : nil
    }

    func row(of block: Int) -> CommentRow? {
        rowIndex(of: block).map { rows[$0] }
    }

    /// The comment's own block, or that of the fold which hides it.
    func block(ofComment id: PostID?) -> Int? {
        guard let index = rows.firstIndex(where: { $0.id == id }) else { return nil }
        return shownRows.lastIndex { $0 <= index }.map { $0 + 1 }
    }

    func parentBlock(of block: Int) -> Int {
        let depth = depth(of: block)
        return (0..<block).last { self.depth(of: $0) < depth } ?? 0
    }

    func nextTopLevelBlock(after block: Int) -> Int? {
        (block + 1..<blockCount).first { depth(of: $0) == 0 }
    }

    func previousTopLevelBlock(before block: Int) -> Int? {
        (0..<block).last { depth(of: $0) == 0 }
    }

    func nextSibling(of block: Int) -> Int? {
        sibling(of: block, among: block + 1..<blockCount)
    }

    func previousSibling(of block: Int) -> Int? {
        sibling(of: block, among: (0..<block).reversed())
    }

    /// All replies to a block's comment, at any depth.
    func descendants(of block: Int) -> ArraySlice<CommentRow> {
        guard let index = rowIndex(of: block) else { return [] }
        return rows[(index + 1)...].prefix(rows[index].descendants)
    }

    /// Returns the comment at `index` and its ancestors. A fold on any of them would hide the comment's text.
    func lineage(ofRow index: Int) -> [PostID] {
        (0...index).filter { $0 + rows[$0].descendants >= index }.map { rows[$0].id }
    }

    /// The story has depth -1, one level above the top-level comments.
    private func depth(of block: Int) -> Int {
        row(of: block)?.depth ?? -1
    }

    private func sibling(of block: Int, among candidates: some Sequence<Int>) -> Int? {
        let depth = depth(of: block)
        guard let nearest = candidates.first(where: { self.depth(of: $0) <= depth }) else { return nil }
        return self.depth(of: nearest) == depth ? nearest : nil
    }

    /// The block that a jump leads to. Nil if there is none.
    func target(of action: Action, from block: Int) -> Int? {
        switch action {
        case .parent: parentBlock(of: block)
        case .nextThread: nextTopLevelBlock(after: block)
        case .previousThread: previousTopLevelBlock(before: block) ?? 0
        case .nextSibling: nextSibling(of: block)
        case .previousSibling: previousSibling(of: block)
        default: nil
        }
    }
}
