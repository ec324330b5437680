extension String {
    /// Lines of at most `width` cells, broken at spaces. A longer word is broken between characters.
    package func wrapped(to width: Int) -> [String] {
        lineRanges(width: width).map { String(self[$0]) }
    }

    /// Where `wrapped(to:)` breaks.
    /// - Parameters:
    ///   - width: The usual limit of a line.
    ///   - longestWord: A word too long for `width` still stays whole, on a line of its own, up to this many cells.
    package func lineRanges(width: Int, longestWord: Int = 0) -> [Range<Index>] {
        if cellWidth <= width { return [startIndex..<endIndex] }
        var lines: [Range<Index>] = []
        var start = startIndex
        while start < endIndex {
            let end = lineEnd(from: start, width: width, longestWord: longestWord)
            lines.append(start..<end)
            start = self[end...].firstIndex { $0 != " " } ?? endIndex
        }
        return lines
    }

    /// Lines filled to the edge, with every space kept, as code needs.
    package func filledLineRanges(width: Int, laterWidth: Int? = nil) -> [Range<Index>] {
        if cellWidth <= width { return [startIndex..<endIndex] }
        var lines: [Range<Index>] = []
        var start = startIndex
        while start < endIndex {
            let end = edge(from: start, width: lines.isEmpty ? width : laterWidth ?? width)
            lines.append(start..<end)
            start = end
        }
        return lines
    }

    private func lineEnd(from start: Index, width: Int, longestWord: Int) -> Index {
        let edge = edge(from: start, width: width)
        guard edge < endIndex else { return edge }
        if let space = self[start...edge].lastIndex(of: " "), space > start {
            return space
        }
        guard longestWord > width else { return edge }
        let farEdge = self.edge(from: start, width: longestWord)
        let wordEnd = self[edge..<farEdge].firstIndex(of: " ") ?? farEdge
        let isWordWhole = wordEnd == endIndex || self[wordEnd] == " "
        return isWordWhole ? wordEnd : edge
    }

    /// A character wider than `width` gets a line to itself, so that wrapping always advances.
    private func edge(from start: Index, width: Int) -> Index {
        Swift.max(self[start...].prefix(cells: width).endIndex, index(after: start))
    }
}
