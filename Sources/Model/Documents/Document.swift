import NewsbellText

/// Text to be read: a comment, a summary or an article. Everything in it is clean.
package struct Document: Equatable, Sendable {
    package struct Block: Equatable, Sendable {
        package enum Kind: Equatable, Sendable {
            case paragraph
            /// From 1, the highest, to 6.
            case heading(level: Int)
            /// Its spacing and line breaks are kept.
            case code
            case table(Table)
            /// Its runs say what it shows.
            case picture(address: String)
            case caption
            case rule
        }

        package var kind: Kind
        /// A line break in them is meant.
        package var runs: [Run]
        /// The quotes and lists that it stands in, outermost first.
        package var margins: [Margin]

        package init(kind: Kind, runs: [Run] = [], margins: [Margin] = []) {
            self.kind = kind
            self.runs = runs
            self.margins = margins
        }
    }

    package enum Margin: Equatable, Sendable {
        case quote
        /// The first block of a list's item, with its bullet or number.
        case marker(String)
        /// A later block of an item, set in as far as the first.
        case indent(Int)
    }

    package struct Table: Equatable, Sendable {
        package typealias Cell = [Run]

        package var rows: [[Cell]]
        package let hasHeader: Bool

        package init(rows: [[Cell]], hasHeader: Bool) {
            self.rows = rows
            self.hasHeader = hasHeader
        }

        package var columnCount: Int { rows.map(\.count).max() ?? 0 }
    }

    /// A stretch of text that is all alike.
    package struct Run: Equatable, Sendable {
        package enum Style: Equatable, Sendable {
            case plain, emphasis, strong, code
            case link(address: String)
            /// What stands for a picture inside a line, such as the source of a formula.
            case inlinePicture
            /// The number by which the link before it can be picked.
            case linkNumber
        }

        package var text: String
        package var style: Style

        package init(_ text: String, style: Style = .plain) {
            self.text = text
            self.style = style
        }

        package var address: String? {
            guard case .link(let address) = style else { return nil }
            return address
        }
    }

    package var blocks: [Block]

    package init(blocks: [Block]) {
        self.blocks = blocks
    }

    /// The blocks' words, with blank lines between them, and `>` before a quote. Pictures are left out.
    package var plainText: String {
        let paragraphs: [String] = blocks.compactMap { block in
            switch block.kind {
            case .picture, .rule: nil
            case .code, .table: block.text
            case .paragraph, .heading, .caption:
                (block.margins.contains(.quote) ? Margin.quote.text : "")
                    + block.runs.filter { $0.style != .inlinePicture }.text
            }
        }
        return paragraphs.joined(separator: "\n\n")
    }

    /// Each address once, in reading order.
    package var links: [String] {
        blocks.flatMap(\.allRuns).compactMap(\.address).withoutRepeats
    }

    /// Whether no blank line belongs between a block and the next, as in a list of short items.
    package func isTight(after index: Int) -> Bool {
        guard blocks.indices.contains(index + 1) else { return false }
        let next = blocks[index + 1]
        if case .picture = blocks[index].kind { return next.kind == .caption }
        return blocks[index].isShortItem && next.isShortItem
    }
}

extension Document.Block {
    /// For a table, a line for each row, with tabs between the cells.
    package var text: String {
        guard case .table(let table) = kind else { return runs.text }
        return table.rows.map { $0.map(\.text).joined(separator: "\t") }.joined(separator: "\n")
    }

    package var isHeading: Bool {
        if case .heading = kind { true } else { false }
    }

    package var allRuns: [Document.Run] {
        guard case .table(let table) = kind else { return runs }
        return Array(table.rows.joined().joined())
    }

    fileprivate var isShortItem: Bool {
        guard kind == .paragraph, case .marker = margins.last else { return false }
        return runs.reduce(0) { $0 + $1.text.utf8.count } < 160
    }
}

extension Document.Margin {
    /// What stands before a block's first line.
    package var text: String {
        switch self {
        case .quote: "> "
        case .marker(let marker): marker + " "
        case .indent(let width): .spaces(width)
        }
    }

    /// The margin of the lines and blocks that follow.
    package var continued: Document.Margin {
        guard case .marker = self else { return self }
        return .indent(text.count)
    }
}

extension [Document.Run] {
    package var text: String { map(\.text).joined() }
}

extension Document.Run {
    /// The run cut into pieces, so that each address written out in it is a link.
    package var withAddressesLinked: [Document.Run] {
        guard address == nil else { return [self] }
        var pieces: [Document.Run] = []
        var position = text.startIndex
        for range in text.addressRanges {
            let address = String(text[range])
            pieces.append(Document.Run(String(text[position..<range.lowerBound]), style: style))
            pieces.append(Document.Run(address, style: .link(address: address)))
            position = range.upperBound
        }
        pieces.append(Document.Run(String(text[position...]), style: style))
        return pieces.filter { !$0.text.isEmpty }
    }
}
