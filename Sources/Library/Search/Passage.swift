extension FullTextFunction {
    /// Returns the first passage of a row that has the most of the query's words, with each match marked.
    ///
    /// FTS5's own `snippet` reads the whole text, and weighs each match against every other. In a long discussion,
    /// that takes seconds for a common word.
    static let passage: FullTextFunction = FullTextFunction(name: "passage") { row in
        try Passage(of: row)?.markedText() ?? ""
    }
}

private struct Passage {
    /// The length of a passage, in tokens.
    private static let length: Int = 24
    /// Tokens to show before the first match.
    private static let lead: Int = 4

    private let row: FullTextRow
    private let column: Int
    private let columnLength: Int
    private let tokens: Range<Int>

    init?(of row: FullTextRow) throws {
        guard let first = try Self.bestStart(in: row) else { return nil }
        self.row = row
        column = first.column
        columnLength = try row.tokenCount(inColumn: column)
        let start = max(0, min(first.tokens.lowerBound - Self.lead, columnLength - Self.length))
        tokens = start..<start + Self.length
    }

    func markedText() throws -> String {
        let found = try row.firstTokens(tokens.upperBound, inColumn: column)
        guard found.byteRanges.indices.contains(tokens.lowerBound), let lastToken = found.byteRanges.last else {
            return ""
        }
        let isAtStart = tokens.lowerBound == 0
        let isAtEnd = tokens.upperBound >= columnLength

        var text = isAtStart ? "" : "…"
        var position = isAtStart ? 0 : found.byteRanges[tokens.lowerBound].lowerBound
        func copy(upTo end: Int) {
            text += String(decoding: found.text[position..<end], as: UTF8.self)
            position = end
        }
        for match in try matchedTokens(within: tokens.lowerBound..<found.byteRanges.count) {
            copy(upTo: found.byteRanges[match.lowerBound].lowerBound)
            text.unicodeScalars.append(.matchStart)
            copy(upTo: found.byteRanges[match.upperBound - 1].upperBound)
            text.unicodeScalars.append(.matchEnd)
        }
        copy(upTo: isAtEnd ? found.text.count : lastToken.upperBound)
        return isAtEnd ? text : text + "…"
    }

    /// Merges overlapping matches.
    private func matchedTokens(within shown: Range<Int>) throws -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        for match in try row.matches() where match.column == column && match.tokens.overlaps(shown) {
            let range = match.tokens.clamped(to: shown)
            if let last = ranges.last, last.overlaps(range) {
                ranges[ranges.count - 1] = last.lowerBound..<max(last.upperBound, range.upperBound)
            } else {
                ranges.append(range)
            }
        }
        return ranges
    }

    /// Returns the earliest match that is closely followed by the most phrases.
    private static func bestStart(in row: FullTextRow) throws -> FullTextRow.Match? {
        var best: (start: FullTextRow.Match, phraseCount: Int)?
        // The latest match of each phrase, limited to those that fit in one passage.
        var nearby: [FullTextRow.Match] = []
        for match in try row.matches() {
            nearby.removeAll { earlier in
                earlier.phrase == match.phrase || earlier.column != match.column
                    || match.tokens.upperBound - earlier.tokens.lowerBound > length - lead
            }
            nearby.append(match)
            if nearby.count > best?.phraseCount ?? 0 {
                best = (nearby[0], nearby.count)
            }
            if nearby.count == row.phraseCount { break }
        }
        return best?.start
    }
}
