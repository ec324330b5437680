import Discussions

/// The blocks of a discussion that its folds leave on show. Block 0 is the story, and the comments follow.
struct ThreadOutline {
    private let rows: [CommentRow]
    /// For each block after the story, its index in `rows`.
    private var shownRows: [Int] = []

    init(rows: [CommentRow] = [], folded: Set<Int> = []) {
        self.rows = rows
        var index = 0
        while index < rows.count {
            shownRows.append(index)
            let hiddenCount = folded.contains(rows[index].id) ? rows[index].descendants : 0
            index += 1 + hiddenCount
        }
    }

    var blockCount: Int { shownRows.count + 1 }

    /// Nil for the story.
    func rowIndex(of block: Int) -> Int? {
        block > 0 ? shownRows[block - 1] : nil
    }

    func row(of block: Int) -> CommentRow? {
        rowIndex(of: block).map { rows[$0] }
    }

    func block(ofComment id: Int?) -> Int? {
        shownRows.firstIndex { rows[$0].id == id }.map { $0 + 1 }
    }

    func nextTopLevelBlock(after block: Int) -> Int? {
        (block + 1..<blockCount).first { row(of: $0)?.depth == 0 }
    }

    func previousTopLevelBlock(before block: Int) -> Int? {
        (0..<block).last { row(of: $0)?.depth == 0 }
    }

    /// The comment at this index and all that it is a reply to. A fold on any of them would hide its text.
    func lineage(ofRow index: Int) -> [Int] {
        (0...index).filter { $0 + rows[$0].descendants >= index }.map { rows[$0].id }
    }
}
