extension String {
    /// Lines of at most `width` cells, broken at spaces; a longer word is broken between characters.
    package func wrapped(to width: Int) -> [String] {
        lineRanges(width: width).map { String(self[$0]) }
    }

    /// Where `wrapped(to:)` breaks. With `keepingSpaces`, as for code, lines are filled and nothing is dropped.
    /// A character wider than `width` gets a line to itself, so that wrapping always advances.
    package func lineRanges(width: Int, keepingSpaces: Bool = false) -> [Range<Index>] {
        if cellWidth <= width { return [startIndex..<endIndex] }
        var lines: [Range<Index>] = []
        var start = startIndex
        while start < endIndex {
            var end = Swift.max(self[start...].prefix(cells: width).endIndex, index(after: start))
            if !keepingSpaces, end < endIndex, let space = self[start...end].lastIndex(of: " "), space > start {
                end = space
            }
            lines.append(start..<end)
            start = keepingSpaces ? end : self[end...].firstIndex { $0 != " " } ?? endIndex
        }
        return lines
    }
}
