import NewsbellWidgets

/// The lines of a story or a comment. The margin is added only to the requested lines, since a text can have thousands.
package struct ThreadBlock {
    /// The depth guides, drawn between the margin and every line.
    var guides: Line = Line()
    var heading: [Line] = []
    var text: [Line] = []
    /// The lines after the text that still get the margin.
    var closing: [Line] = []
    /// The lines after the block, which have their own guides and no cursor bar.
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
