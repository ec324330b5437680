import Text

/// Text to be read: a comment, a summary or an article. Everything in it is clean.
package struct Document: Equatable, Sendable {
    package struct Block: Equatable, Sendable {
        package enum Kind: Equatable, Sendable {
            case paragraph
            case heading
            case quote
            /// With its bullet or number. The depth of an item in no other list is 0.
            case listItem(marker: String, depth: Int)
            /// Its spacing and line breaks are kept.
            case code
        }

        package var kind: Kind
        package var runs: [Run]

        package init(kind: Kind, runs: [Run]) {
            self.kind = kind
            self.runs = runs
        }

        package var text: String { runs.map(\.text).joined() }
    }

    /// A stretch of text that is all alike.
    package struct Run: Equatable, Sendable {
        package enum Style: Equatable, Sendable {
            case plain
            case emphasis
            case link(address: String)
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

    /// The blocks, with blank lines between them.
    package var plainText: String {
        let paragraphs = blocks.map { block in
            switch block.kind {
            case .quote: "> " + block.text
            case .listItem(let marker, let depth): .spaces(2 * depth) + marker + " " + block.text
            case .paragraph, .heading, .code: block.text
            }
        }
        return paragraphs.joined(separator: "\n\n")
    }

    /// Each address once, in reading order.
    package var links: [String] {
        blocks.flatMap(\.runs).compactMap(\.address).withoutRepeats
    }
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
