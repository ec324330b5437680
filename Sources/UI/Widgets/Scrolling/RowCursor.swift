import NewsbellText

/// A cursor over rows of one line each.
package struct RowCursor {
    package private(set) var index: Int
    private var top: Int = 0

    package init(index: Int = 0) {
        self.index = index
    }

    /// Returns whether the action was a movement.
    package mutating func handle(_ action: Action, count: Int, height: Int) -> Bool {
        guard let target = Scrolling.target(of: action, from: index, count: count, page: height) else { return false }
        select(target, count: count, height: height)
        return true
    }

    package mutating func select(_ row: Int, count: Int, height: Int) {
        index = max(0, min(row, count - 1))
        top = window(count: count, height: height).lowerBound
    }

    /// Selects the row on the clicked line. Returns true if that row was already selected.
    package mutating func click(line: Int, count: Int, height: Int) -> Bool {
        let window = window(count: count, height: height)
        let row = window.lowerBound + line
        guard window.contains(row) else { return false }
        defer { index = row }
        top = window.lowerBound
        return index == row
    }

    /// Returns the visible rows, each prefixed with the cursor column and truncated to fit.
    package func lines(count: Int, size: Size, row: (_ index: Int, _ isSelected: Bool) -> Line) -> [Line] {
        window(count: count, height: size.rows).map { position in
            let isSelected = position == index
            return Line.cursorBar(isSelected: isSelected) + row(position, isSelected).truncated(to: size.columns - 2)
        }
    }

    private func window(count: Int, height: Int) -> Range<Int> {
        let selected = min(index, max(0, count - 1))
        return Scrolling.window(top: top, selected: selected, count: count, height: height) { _ in 1 }
    }
}
