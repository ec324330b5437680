import NewsbellText

/// A comment, a summary or an article. All text in a document has been cleaned, and is safe to show.
package struct Document: Equatable, Sendable {
    package struct Block: Equatable, Sendable {
        package enum Kind: Equatable, Sendable {
            case paragraph
            /// From 1, the highest, to 6.
            case heading(level: Int)
            /// Spacing, tabs and line breaks are kept.
            case code
            case table(Table)
            /// The block's runs describe the picture.
            case picture(address: String)
            case caption
            case rule
            /// A formula that stands by itself. Spacing and line breaks are kept.
            case formula
        }

        package var kind: Kind
        /// A line break in a run is a hard break.
        package var runs: [Run]
        /// The quotes and lists around the block, outermost first.
        package var margins: [Margin]
        /// The language that the source names for a code block, such as `swift` or `c++`. Always at most 24 lower-case
        /// ASCII letters, digits and `+#-_.`, starting with a letter, so it is safe to print or pass to a highlighter.
        package let language: String?

        /// A language that is not a safe token is dropped.
        package init(kind: Kind, runs: [Run] = [], margins: [Margin] = [], language: String? = nil) {
            self.kind = kind
            self.runs = runs
            self.margins = margins
            self.language = kind == .code ? language.flatMap(Self.languageToken) : nil
        }

        private static func languageToken(_ name: String) -> String? {
            let token = name.lowercased()
            let isSafe = token.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "+#-_.".contains($0)) }
            return isSafe && token.first?.isLetter == true && token.count <= 24 ? token : nil
        }
    }

    package enum Margin: Equatable, Sendable {
        case quote
        /// The first block of a list item, with its bullet or number.
        case marker(String)
        /// A later block of a list item, indented to match the first.
        case indent(Int)
        /// The first block of a footnote.
        case footnote(Int)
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

    /// A stretch of text in one style.
    package struct Run: Equatable, Sendable {
        package enum Style: Equatable, Sendable {
            case plain, emphasis, strong, code
            case link(address: String)
            /// The alternative text of a picture inside a line, such as an emoji.
            case inlinePicture
            /// The text is Unicode where that can say the same as the source, and else the source between dollars.
            case formula(tex: String)
            /// The mark that refers to a footnote.
            case footnote(Int)
            /// A part of code that a highlighter has recognised.
            case token(CodeToken)
            /// The number that selects the preceding link.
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

    /// The text with blank lines between blocks, and `>` before a quote. Pictures are left out.
    package var plainText: String {
        let paragraphs: [String] = blocks.compactMap { block in
            switch block.kind {
            case .picture, .rule: nil
            case .code, .table, .formula: block.text
            case .paragraph, .heading, .caption:
                (block.margins.contains(.quote) ? Margin.quote.text : "")
                    + (block.footnoteNumber.map { Margin.footnote($0).text } ?? "")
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

/// The kinds of word in code that get a colour of their own.
package enum CodeToken: String, CaseIterable, Sendable {
    case keyword, string, number, comment, name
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
    /// Deeper quotes and lists would leave no room for the text.
    package static let mostLevels: Int = 8

    /// The prefix of a block's first line.
    package var text: String {
        switch self {
        case .quote: "> "
        case .marker(let marker): marker + " "
        case .indent(let width): .spaces(width)
        case .footnote(let number): Document.Run(footnote: number).text + " "
        }
    }

    /// The margin of the lines and blocks that follow.
    package var continued: Document.Margin {
        self == .quote ? self : .indent(text.count)
    }
}

extension [Document.Run] {
    package var text: String { map(\.text).joined() }
}

extension Document.Run {
    /// The run split so that each address written in its text becomes a link.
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
