/// Shows, in the last column, which part of a long text is on screen.
package struct PositionBar {
    /// The start and the end of the visible part, as fractions of the text from 0 to 1.
    private let start: Double
    private let end: Double

    /// All blocks are weighted equally, so that off-screen blocks need not be measured.
    package init(showing parts: [BlockScroll.VisiblePart], of layout: BlockScroll.Layout) {
        func share(atLine line: Int, of block: Int) -> Double {
            (Double(block) + Double(line) / Double(max(1, layout.height(block)))) / Double(layout.count)
        }
        start = parts.first.map { share(atLine: $0.lines.lowerBound, of: $0.block) } ?? 0
        end = parts.last.map { share(atLine: $0.lines.upperBound, of: $0.block) } ?? 1
    }

    /// Draws the bar in the last column, which the lines must leave free. A text that fits gets no bar.
    package func drawn(beside lines: [Line], size: Size) -> [Line] {
        guard start > 0 || end < 1, size.rows > 0 else { return lines }
        let barRows = barRows(of: size.rows)
        let width = size.columns - 1
        return lines.fitted(toRows: size.rows).enumerated().map { row, line in
            barRows.contains(row) ? line.clipped(to: width).padded(to: width) + Line("▐", .frame) : line
        }
    }

    /// The bar has a fixed length, so that it does not flicker as blocks of different heights scroll by.
    private func barRows(of rows: Int) -> Range<Int> {
        let length = max(1, rows / 8)
        let progress = start / (start + 1 - end)
        let top = Int((progress * Double(rows - length)).rounded())
        return top..<top + length
    }
}
