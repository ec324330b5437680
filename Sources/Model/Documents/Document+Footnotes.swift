extension Document.Run {
    /// A footnote's mark, which looks neither like a link's number nor like an exponent.
    package init(footnote number: Int) {
        let digits = Array("⁰¹²³⁴⁵⁶⁷⁸⁹")
        self.init(
            "⁽" + String(number).compactMap(\.wholeNumberValue).map { String(digits[$0]) }.joined() + "⁾",
            style: .footnote(number))
    }

    package var footnoteNumber: Int? {
        guard case .footnote(let number) = style else { return nil }
        return number
    }
}

extension Document.Block {
    /// The numbers of the footnotes that this block refers to.
    package var footnoteMarks: [Int] { allRuns.compactMap(\.footnoteNumber) }

    /// Set if this block starts a footnote's text.
    package var footnoteNumber: Int? {
        margins.lazy.compactMap { if case .footnote(let number) = $0 { number } else { nil } }.first
    }
}

extension Document {
    /// The blocks of the note that a mark in the given block refers to, without the margins around the note. Each page of
    /// an article may count its notes anew, so the nearest one after the mark counts.
    package func footnote(_ number: Int, markedIn block: Int) -> [Block] {
        let candidates = Array(blocks.indices.dropFirst(block)) + blocks.indices.prefix(block)
        guard let start = candidates.first(where: { blocks[$0].footnoteNumber == number }),
            let depth = blocks[start].margins.firstIndex(of: .footnote(number))
        else { return [] }
        let laterMargins = blocks[start].margins[...depth].map(\.continued)
        let note = [blocks[start]] + blocks[(start + 1)...].prefix { $0.margins.starts(with: laterMargins) }
        return note.map { block in
            var block = block
            block.margins.removeFirst(depth)
            return block
        }
    }
}
