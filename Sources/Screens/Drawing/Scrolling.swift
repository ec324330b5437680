/// Scrolling, written once for every screen.
enum Scrolling {
    /// Where a movement key takes an index below `count`; nil for any other action.
    static func target(of action: Action, from index: Int, count: Int, page: Int) -> Int? {
        let target: Int
        switch action {
        case .up: target = index - 1
        case .down: target = index + 1
        case .pageUp: target = index - max(1, page)
        case .pageDown: target = index + max(1, page)
        case .halfPageUp: target = index - max(1, page / 2)
        case .halfPageDown: target = index + max(1, page / 2)
        case .first: target = 0
        case .last: target = count - 1
        default: return nil
        }
        return max(0, min(target, count - 1))
    }

    /// The items on screen: from as near `top` as shows the selection whole and leaves no gap at the end.
    /// Only items near the screen are measured.
    static func window(top: Int, selected: Int, count: Int, height: Int, heightOf: (Int) -> Int) -> Range<Int> {
        guard count > 0 else { return 0..<0 }
        var (start, end) = (selected, selected + 1)
        var used = heightOf(selected)
        func growUpward(to limit: Int) {
            while start > limit, case let extra = heightOf(start - 1), used + extra <= height {
                (start, used) = (start - 1, used + extra)
            }
        }
        growUpward(to: top)
        while end < count, used < height { (end, used) = (end + 1, used + heightOf(end)) }
        growUpward(to: 0)
        return start..<end
    }
}

/// The scroll position of a page of fixed lines.
struct TextScroll {
    private var offset: Int = 0

    /// Returns whether the action was a movement.
    mutating func handle(_ action: Action, lineCount: Int, height: Int) -> Bool {
        let positions = max(1, lineCount - height + 1)
        guard
            let target = Scrolling.target(
                of: action, from: min(offset, positions - 1), count: positions, page: height - 1)
        else { return false }
        offset = target
        return true
    }

    func visible(_ lines: [Line], height: Int) -> [Line] {
        let start = max(0, min(offset, lines.count - height))
        let shown = Array(lines[start...].prefix(height))
        return start + height < lines.count && height > 2 ? shown.dropLast() + [Line(" ↓ more", .dim)] : shown
    }
}

/// A cursor over rows of one line each.
struct RowCursor {
    private(set) var index: Int = 0
    private var top: Int = 0

    init(index: Int = 0) {
        self.index = index
    }

    /// Returns whether the action was a movement.
    mutating func handle(_ action: Action, count: Int, height: Int) -> Bool {
        guard let target = Scrolling.target(of: action, from: index, count: count, page: height) else { return false }
        index = target
        top = window(count: count, height: height).lowerBound
        return true
    }

    func lines(count: Int, height: Int, row: (_ index: Int, _ isSelected: Bool) -> Line) -> [Line] {
        window(count: count, height: height).map { Line.cursorBar($0 == index) + row($0, $0 == index) }
    }

    private func window(count: Int, height: Int) -> Range<Int> {
        Scrolling.window(top: top, selected: min(index, max(0, count - 1)), count: count, height: height) { _ in 1 }
    }
}

extension Line {
    static func cursorBar(_ isSelected: Bool) -> Line { isSelected ? Line("▌", .accent) : .spaces(1) }
}
