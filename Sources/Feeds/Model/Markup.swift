import Text

/// HTML as a service sent it. It is parsed, and so cleaned, only when it is about to be read.
package struct Markup: Hashable, Sendable, Codable {
    /// For storing. Never show it: it is the one piece of remote text that has not been cleaned.
    package let html: String

    package init(html: String) {
        self.html = html
    }

    package var blocks: [TextBlock] {
        var builder = BlockBuilder()
        for token in MarkupTokens(html) { builder.add(token) }
        return builder.finish()
    }

    /// Paragraphs with blank lines between them, and links as their full address.
    package var plainText: String {
        blocks.map { $0.kind == .quote ? "> " + $0.text : $0.text }.joined(separator: "\n\n")
    }

    /// Each address once, in reading order.
    package var links: [String] {
        var seen: Set<String> = []
        return blocks.flatMap(\.runs).filter { $0.style == .link && seen.insert($0.text).inserted }.map(\.text)
    }
}

package struct TextBlock: Equatable, Sendable {
    package enum Kind: Sendable { case paragraph, quote, code }

    package struct Run: Equatable, Sendable {
        package enum Style: Sendable { case plain, italic, link }

        package var text: String
        package var style: Style
    }

    package var kind: Kind
    package var runs: [Run]

    package var text: String { runs.map(\.text).joined() }
}
