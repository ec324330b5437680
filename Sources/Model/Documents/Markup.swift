import NewsbellText

/// The HTML of a comment or a summary, as a service sent it. Parsing and cleaning wait until it is shown.
package struct Markup: Hashable, Sendable {
    private static let pageStart: String = "<!DOCTYPE html>"
    private static let postStart: String = pageStart + "<!--post-->"

    /// For storage only. Never show this text, which is remote and has not been cleaned.
    package let html: String

    package init(html: String) {
        self.html = html
    }

    /// For arbitrary HTML such as a feed entry, which `OwnText` parses. `base` must already be escaped.
    package init(page html: String, base: String, isPost: Bool = false) {
        self.html = "\(isPost ? Self.postStart : Self.pageStart)<base href=\"\(base)\">\(html)"
    }

    package var isPage: Bool { html.utf8.starts(with: Self.pageStart.utf8) }

    /// True if the feed gives this text as the entry itself, and not as a summary of its page: the feed says so, or the
    /// entry has no title, or no page of its own.
    package var isPost: Bool { html.utf8.starts(with: Self.postStart.utf8) }

    /// Parses only the few tags that comments use.
    package var document: Document {
        var builder = DocumentBuilder()
        for token in MarkupTokens(html) {
            builder.add(token)
        }
        return builder.finish()
    }

    package var plainText: String { document.plainText }

    /// Enough of the start to fill a row. Quotes are left out, unless there is nothing else.
    package var firstLine: String {
        let start = Markup(html: html.limited(to: 2000)).document
        let ownBlocks = start.blocks.filter { !$0.margins.contains(.quote) }
        return (ownBlocks.isEmpty ? start : Document(blocks: ownBlocks)).plainText.cleanedLine.limited(to: 1000)
    }
}
