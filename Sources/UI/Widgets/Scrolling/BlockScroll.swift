import NewsbellText

/// The scroll position in a column of variable-height blocks, one of which is selected.
///
/// The view is anchored to the selection, so adding or removing other blocks never moves the view. Only blocks near the
/// screen are measured.
package struct BlockScroll {
    /// The number of blocks, their heights, and the height of the viewport.
    package struct Layout {
        package let count: Int
        let rows: Int
        package let height: (Int) -> Int

        package init(count: Int, rows: Int, height: @escaping (Int) -> Int) {
            self.count = count
            self.rows = rows
            self.height = height
        }

        /// See `Scrolling.distance`. Consecutive pages overlap by two lines.
        package func distance(of action: Action) -> Int? {
            Scrolling.distance(of: action, page: rows - 2)
        }

        /// Returns the total height of the blocks. Measuring stops once the total exceeds `limit`.
        func height(of blocks: some Sequence<Int>, upTo limit: Int) -> Int {
            var total = 0
            for block in blocks {
                guard total <= limit else { break }
                total += height(block)
            }
            return total
        }
    }

    /// The part of one block that is on screen.
    package struct VisiblePart: Equatable {
        package let block: Int
        package let lines: Range<Int>
    }

    package var selected: Int
    /// The screen line of the selection's first line. It is negative when the selection starts above the screen.
    package var line: Int

    package init(selected: Int = 0, line: Int = 0) {
        self.selected = selected
        self.line = line
    }

    package func visibleParts(_ layout: Layout) -> [VisiblePart] {
        var block = selected
        var top = line
        while top > 0, block > 0 {
            block -= 1
            top -= layout.height(block)
        }
        top = min(0, top)
        var parts: [VisiblePart] = []
        while block < layout.count, top < layout.rows {
            let height = layout.height(block)
            let lines = (0..<height).clamped(to: -top..<layout.rows - top)
            if !lines.isEmpty {
                parts.append(VisiblePart(block: block, lines: lines))
            }
            top += height
            block += 1
        }
        return parts
    }

    /// Clamps the position so that part of the selection is visible and there is no gap above the first block.
    package mutating func settle(_ layout: Layout) {
        line = min(line, layout.rows - 1)
        line = max(line, 1 - layout.height(selected))
        line = min(line, heightAboveSelection(upTo: line, layout))
    }

    /// Scrolls back so that there is no gap below the last block. Call `settle` afterwards.
    package mutating func fill(_ layout: Layout) {
        line = max(line, layout.rows - layout.height(of: selected..<layout.count, upTo: layout.rows - line))
    }

    /// Scrolls one line if the selection extends below the screen, and otherwise selects the next block.
    package mutating func stepDown(_ layout: Layout) {
        // A block's last line is a blank separator.
        let textEnd = line + layout.height(selected) - 1
        if textEnd > layout.rows {
            line -= 1
        } else {
            select(selected + 1, layout)
        }
    }

    package mutating func stepUp(_ layout: Layout) {
        if line < 0 {
            line += 1
        } else {
            select(selected - 1, layout, showingEnd: true)
        }
    }

    /// - Parameters:
    ///   - target: The block to select. An index that is out of range is ignored.
    ///   - layout: The blocks.
    ///   - showingEnd: Whether a block taller than the screen shows its end instead of its start.
    package mutating func select(_ target: Int, _ layout: Layout, showingEnd: Bool = false) {
        guard (0..<layout.count).contains(target) else { return }
        let lineIfViewStays = currentLine(of: target, layout)
        let lowestLineThatShowsAll = layout.rows + 1 - layout.height(target)
        let isTallerThanScreen = lowestLineThatShowsAll < 0
        let isJumpBelowScreen = abs(target - selected) > 1 && lineIfViewStays > lowestLineThatShowsAll

        if showingEnd && isTallerThanScreen {
            line = lowestLineThatShowsAll
        } else if isJumpBelowScreen && !showingEnd {
            // The target goes to the top, so that the blocks after it are visible.
            line = 0
        } else {
            line = max(0, min(lineIfViewStays, lowestLineThatShowsAll))
        }
        selected = target
    }

    /// Scrolls down, or up for a negative distance.
    /// If the view is already at the bottom, scrolling down selects the last block.
    package mutating func scroll(by distance: Int, _ layout: Layout) {
        if distance > 0 {
            scrollDown(by: distance, layout)
        } else {
            scrollUp(by: -distance, layout)
        }
    }

    private mutating func scrollDown(by distance: Int, _ layout: Layout) {
        let heightFromSelection = layout.height(of: selected..<layout.count, upTo: layout.rows + distance - line)
        let hiddenBelow = line + heightFromSelection - layout.rows
        guard hiddenBelow > 0 else {
            select(layout.count - 1, layout, showingEnd: true)
            return
        }
        line -= min(distance, hiddenBelow)
        bringSelectionIntoView(layout)
    }

    /// If the view is already at the top, selects the first block.
    private mutating func scrollUp(by distance: Int, _ layout: Layout) {
        let hiddenAbove = heightAboveSelection(upTo: line + distance, layout) - line
        guard hiddenAbove > 0 else {
            select(0, layout)
            return
        }
        line += min(distance, hiddenAbove)
        bringSelectionIntoView(layout)
    }

    /// Scrolls, if necessary, to show the line at `offset` within the selected block.
    package mutating func reveal(offset: Int, rows: Int) {
        guard !(0..<rows).contains(line + offset) else { return }
        line = rows / 3 - offset
    }

    /// Returns the screen line at which a block starts. The result is exact only near the screen.
    private func currentLine(of target: Int, _ layout: Layout) -> Int {
        let between = min(selected, target)..<max(selected, target)
        let distance = layout.height(of: between, upTo: layout.rows + abs(line))
        return target > selected ? line + distance : line - distance
    }

    private func heightAboveSelection(upTo limit: Int, _ layout: Layout) -> Int {
        layout.height(of: (0..<selected).reversed(), upTo: limit)
    }

    /// Moves the selection to a visible block, without scrolling.
    private mutating func bringSelectionIntoView(_ layout: Layout) {
        while line < 0, selected + 1 < layout.count {
            let nextBlockLine = line + layout.height(selected)
            // A long block keeps the selection while it fills the upper half of the screen.
            guard nextBlockLine < layout.rows / 2 else { break }
            selected += 1
            line = nextBlockLine
        }
        while line >= layout.rows - 1, selected > 0 {
            selected -= 1
            line -= layout.height(selected)
        }
    }
}
