import NewsbellText

/// The scroll position in a page of lines.
package struct TextScroll {
    private var offset: Int = 0

    package init() {}

    /// Returns whether the action was a movement.
    package mutating func handle(_ action: Action, lineCount: Int, height: Int) -> Bool {
        let positions = max(1, lineCount - height + 1)
        let current = min(offset, positions - 1)
        guard let target = Scrolling.target(of: action, from: current, count: positions, page: height - 1) else {
            return false
        }
        offset = target
        return true
    }

    package func visible(_ lines: [Line], height: Int, margin: Line = Line()) -> [Line] {
        let start = max(0, min(offset, lines.count - height))
        let shown = Array(lines[start...].prefix(height)).indented(by: margin)
        let hasMoreBelow = start + height < lines.count
        guard hasMoreBelow, height > 2 else { return shown }
        return shown.dropLast() + [Line(" ↓ more · \(100 * (start + height) / lines.count)%", .detail)]
    }
}
