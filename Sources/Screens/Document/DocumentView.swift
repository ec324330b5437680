import NewsModel
import TerminalUI
import Text

/// A document laid out as lines. Comments and summaries are all drawn through it.
package struct DocumentView {
    /// The room that a document has.
    package struct Width: Equatable {
        let prose: Int
        /// A link may run past the prose, up to this width, in order to stay on one line.
        let links: Int

        package init(prose: Int, links: Int) {
            self.prose = max(1, prose)
            self.links = max(self.prose, links)
        }

        func narrowed(by cells: Int) -> Width {
            Width(prose: prose - cells, links: links - cells)
        }
    }

    package let lines: [Line]

    package init(_ document: Document, width: Width) {
        lines = document.blocks.map { Self.lines(of: $0, width: width) }.asParagraphs
    }

    /// An address by itself.
    init(link address: String, width: Width) {
        let block = Document.Block(kind: .paragraph, runs: [Document.Run(address, style: .link(address: address))])
        self.init(Document(blocks: [block]), width: width)
    }

    private static func lines(of block: Document.Block, width: Width) -> [Line] {
        switch block.kind {
        case .paragraph:
            return wrap(block, role: .text, width: width)
        case .heading:
            return wrap(block, role: .pageTitle, width: width)
        case .quote:
            let margin = Line("> ", .quote)
            return wrap(block, role: .quote, width: width, firstMargin: margin, laterMargin: margin)
        case .listItem(let marker, let depth):
            let margin = Line(.spaces(2 * depth) + marker + " ")
            return wrap(block, role: .text, width: width, firstMargin: margin, laterMargin: .spaces(margin.width))
        case .code:
            return codeLines(of: block, width: width)
        }
    }

    private static func wrap(
        _ block: Document.Block, role: Role, width: Width, firstMargin: Line, laterMargin: Line
    ) -> [Line] {
        // Where a margin would leave next to nothing for the text, it goes.
        guard width.prose > firstMargin.width + 2 else { return wrap(block, role: role, width: width) }
        let lines = wrap(block, role: role, width: width.narrowed(by: firstMargin.width))
        return lines.enumerated().map { index, line in (index == 0 ? firstMargin : laterMargin) + line }
    }

    private static func wrap(_ block: Document.Block, role: Role, width: Width) -> [Line] {
        let text = block.text
        let hasLink = block.runs.contains { $0.address != nil }
        var cutter = RunCutter(runs: block.runs, role: role)
        return text.lineRanges(width: width.prose, longestWord: hasLink ? width.links : 0).map { range in
            cutter.line(bytes: text.byteRange(of: range))
        }
    }

    private static func codeLines(of block: Document.Block, width: Width) -> [Line] {
        var cutter = RunCutter(runs: block.runs, role: .code)
        var lines: [Line] = []
        var start = 0
        for bytes in block.text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) {
            let text = String(Substring(bytes))
            let room = text.addressRanges.isEmpty ? width.prose : width.links
            for range in text.filledLineRanges(width: room) {
                let part = text.byteRange(of: range)
                lines.append(cutter.line(bytes: start + part.lowerBound..<start + part.upperBound))
            }
            start += bytes.count + 1
        }
        return lines
    }
}

/// Cuts lines out of a block's runs, from the start to the end, each piece in the role of its run.
private struct RunCutter {
    private let role: Role
    private var runs: ArraySlice<Document.Run>
    /// Where the first of `runs` starts in the block's text, in bytes.
    private var runStart: Int = 0

    init(runs: [Document.Run], role: Role) {
        self.runs = runs[...]
        self.role = role
    }

    mutating func line(bytes wanted: Range<Int>) -> Line {
        var line = Line()
        while let run = runs.first {
            let runEnd = runStart + run.text.utf8.count
            let overlap = wanted.clamped(to: runStart..<runEnd)
            let piece = run.text.utf8.dropFirst(overlap.lowerBound - runStart).prefix(overlap.count)
            line += Line(String(decoding: piece, as: UTF8.self), look: look(of: run), link: run.address)
            guard runEnd < wanted.upperBound else { break }
            runs.removeFirst()
            runStart = runEnd
        }
        return line
    }

    private func look(of run: Document.Run) -> Span.Look {
        switch run.style {
        case .plain: .role(role)
        case .emphasis: .nested(.emphasis, within: role)
        case .link: .nested(.link, within: role)
        }
    }
}

extension String {
    fileprivate func byteRange(of range: Range<Index>) -> Range<Int> {
        utf8.distance(from: startIndex, to: range.lowerBound)..<utf8.distance(from: startIndex, to: range.upperBound)
    }
}
