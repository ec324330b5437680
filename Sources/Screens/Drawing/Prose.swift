import Feeds
import Text

extension Markup {
    /// Wrapped and styled, with a blank line between blocks.
    package func lines(width: Int) -> [Line] {
        Array(blocks.map { $0.lines(width: width) }.joined(separator: [Line()]))
    }
}

extension TextBlock {
    fileprivate func lines(width: Int) -> [Line] {
        switch kind {
        case .paragraph: wrapped(to: width, base: .plain)
        case .quote:
            width > 4
                ? wrapped(to: width - 2, base: .dim).indented(by: Line("> ", .dim)) : wrapped(to: width, base: .dim)
        case .code:
            text.split(separator: "\n", omittingEmptySubsequences: false).map(String.init).flatMap { line in
                line.filledLineRanges(width: width).map { Line(String(line[$0])) }
            }
        }
    }

    private func wrapped(to width: Int, base: Style) -> [Line] {
        let text = text
        let bytes = Array(text.utf8)
        var run = (index: 0, end: runs.first?.text.utf8.count ?? 0)
        return text.lineRanges(width: width).map { range in
            var start = text.utf8.distance(from: text.startIndex, to: range.lowerBound)
            let end = text.utf8.distance(from: text.startIndex, to: range.upperBound)
            var line = Line()
            while start < end {
                while run.end <= start { run = (run.index + 1, run.end + runs[run.index + 1].text.utf8.count) }
                var style = base
                (style.isItalic, style.isUnderlined) = (
                    runs[run.index].style == .italic, runs[run.index].style == .link
                )
                line += Line(String(decoding: bytes[start..<min(end, run.end)], as: UTF8.self), style)
                start = min(end, run.end)
            }
            return line
        }
    }
}

extension Line {
    /// With every occurrence of `words`, in any case, standing out.
    func highlighting(_ words: String) -> Line {
        let wanted = words.map { $0.lowercased() }
        let cells = spans.flatMap { span in span.text.map { (character: $0, span: span) } }
        let folded = cells.map { $0.character.lowercased() }
        let marked = Set(wanted.isEmpty ? [] : folded.ranges(of: wanted).flatMap { $0 })
        guard !marked.isEmpty else { return self }
        return cells.enumerated().reduce(Line()) { line, cell in
            let span = cell.element.span
            return line
                + Line(
                    String(cell.element.character), marked.contains(cell.offset) ? .highlight : span.style,
                    expiresAt: span.expiresAt)
        }
    }
}
