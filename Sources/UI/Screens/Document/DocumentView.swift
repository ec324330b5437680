import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// A document laid out as lines. Comments, summaries and articles all use this view.
package struct DocumentView {
    /// The widths available to a document.
    package struct Width: Equatable {
        let prose: Int
        /// Code, tables and links that would otherwise be broken may exceed the prose width, up to this width.
        let links: Int

        package init(prose: Int, links: Int) {
            self.prose = max(1, prose)
            self.links = max(self.prose, links)
        }

        func narrowed(by cells: Int) -> Width {
            Width(prose: prose - cells, links: links - cells)
        }
    }

    /// The prefix of each continuation of a wrapped line of code.
    private static let continuation: Line = Line("↪ ", .frame)

    private static let narrowestToSetCodeIn: Int = 30

    package let lines: [Line]
    /// The lines of each block.
    let blockLines: [Range<Int>]

    package init(_ document: Document, width: Width) {
        var lines: [Line] = []
        var blockLines: [Range<Int>] = []
        for (index, block) in document.blocks.enumerated() {
            let start = lines.count
            lines += Self.lines(of: block, width: width)
            blockLines.append(start..<lines.count)
            if index + 1 < document.blocks.count, !document.isTight(after: index) {
                lines.append(Line())
            }
        }
        self.lines = lines
        self.blockLines = blockLines
    }

    /// Lays out a single link.
    init(link address: String, width: Width) {
        let block = Document.Block(kind: .paragraph, runs: [Document.Run(address, style: .link(address: address))])
        self.init(Document(blocks: [block]), width: width)
    }

    static func lines(of block: Document.Block, width: Width) -> [Line] {
        let firstMargin = margin(block.margins)
        // Omit the margin if it would leave almost no room for the text.
        guard !firstMargin.isEmpty, width.prose > firstMargin.width + 2 else { return content(of: block, width: width) }

        let laterMargin = margin(block.margins.map(\.continued))
        let lines = content(of: block, width: width.narrowed(by: firstMargin.width))
        return lines.enumerated().map { index, line in (index == 0 ? firstMargin : laterMargin) + line }
    }

    private static func margin(_ margins: [Document.Margin]) -> Line {
        let parts = margins.map { margin in
            switch margin {
            case .quote: Line(margin.text, .quote)
            case .footnote: Line(margin.text, .footnote)
            case .marker, .indent: Line(margin.text, .detail)
            }
        }
        return parts.joined(by: Line())
    }

    private static func content(of block: Document.Block, width: Width) -> [Line] {
        switch block.kind {
        case .paragraph:
            return block.runs.wrapped(role: block.margins.contains(.quote) ? .quote : .text, width: width)
        case .heading(let level):
            return block.runs.wrapped(role: level <= 2 ? .heading : .pageTitle, width: width)
        case .caption:
            return block.runs.wrapped(role: .caption, width: width)
        case .picture:
            return [Line("▣ " + (block.text.nonEmpty ?? "picture"), .detail).truncated(to: width.prose)]
        case .rule:
            return [.rule(width: min(width.prose, 12))]
        case .formula:
            // Rows that are wrapped would no longer line up, so only a formula of one line is.
            guard !block.text.contains("\n") else {
                return codeLines(of: block, role: .text, width: width.links - 2).indented(by: .spaces(2))
            }
            return block.runs.wrapped(role: .text, width: width.narrowed(by: 2)).indented(by: .spaces(2))
        case .table(let table):
            return TableView(table, width: width.links).lines
        case .code:
            // Indent code so that it differs from prose even without colours. Code in a comment is already indented.
            let isFlush =
                block.runs.first?.text.first?.isWhitespace == false && width.links >= Self.narrowestToSetCodeIn
            let indent = isFlush ? 2 : 0
            let isColored = block.runs.contains { if case .token = $0.style { true } else { false } }
            return codeLines(of: block, role: isColored ? .text : .code, width: width.links - indent).indented(
                by: .spaces(indent))
        }
    }

    private static func codeLines(of block: Document.Block, role: Role, width: Int) -> [Line] {
        let mark = width > 3 * continuation.width ? continuation : Line()
        let lines = block.runs.expandingTabs.lines(role: role) {
            $0.filledLineRanges(width: width, laterWidth: width - mark.width)
        }
        return lines.flatMap { parts in parts.prefix(1) + parts.dropFirst().map { mark + $0 } }
    }
}
