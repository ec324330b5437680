import NewsbellText

/// A comment's or a summary's HTML, as a service sent it. It is parsed, and so cleaned, only when it is about to
/// be read.
package struct Markup: Hashable, Sendable {
    private static let pageStart: String = "<!DOCTYPE html>"

    /// For storing. Never show it: it is the one piece of remote text that has not been cleaned.
    package let html: String

    package init(html: String) {
        self.html = html
    }

    /// For HTML that can hold anything, as a feed's entry can. `OwnText` reads it. The base must be escaped.
    package init(page html: String, base: String) {
        self.html = "\(Self.pageStart)<base href=\"\(base)\">\(html)"
    }

    package var isPage: Bool { html.utf8.starts(with: Self.pageStart.utf8) }

    /// It knows only the few tags that comments have.
    package var document: Document {
        var builder = DocumentBuilder()
        for token in MarkupTokens(html) {
            builder.add(token)
        }
        return builder.finish()
    }

    package var plainText: String { document.plainText }

    /// Enough of its start to fill a row. What it quotes is left out, unless that is all.
    package var firstLine: String {
        let start = Markup(html: html.limited(to: 2000)).document
        let ownBlocks = start.blocks.filter { !$0.margins.contains(.quote) }
        return (ownBlocks.isEmpty ? start : Document(blocks: ownBlocks)).plainText.cleanedLine.limited(to: 1000)
    }
}
