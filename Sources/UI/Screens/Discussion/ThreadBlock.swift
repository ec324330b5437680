import NewsbellWidgets

/// The lines of a story or a comment. The margin is added only to those that are asked for, since a text can have
/// thousands.
package struct ThreadBlock {
    /// What stands between the margin and every line, to show the depth.
    var guides: Line = Line()
    var heading: [Line] = []
    var text: [Line] = []
    /// What follows the text inside the margin.
    var closing: [Line] = []
    /// What follows the block, with guides of its own. The cursor does not reach down to it.
    var gap: [Line] = [Line()]

    var height: Int { heading.count + text.count + closing.count + gap.count }

    package var allLines: [Line] { lines(0..<height, margin: Line()) }

    func lines(_ range: Range<Int>, margin: Line) -> [Line] {
        let gapStart = height - gap.count
        return range.clamped(to: 0..<height).map { index in
            if index >= gapStart {
                return .spaces(margin.width) + gap[index - gapStart]
            }
            return margin + guides + line(at: index)
        }
    }

    private func line(at index: Int) -> Line {
        if index < heading.count { return heading[index] }
        let textIndex = index - heading.count
        return textIndex < text.count ? text[textIndex] : closing[textIndex - text.count]
    }
}
