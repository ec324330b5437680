/// A comment's or a summary's HTML, as a service sent it. It is parsed, and so cleaned, only when it is about to
/// be read.
package struct Markup: Hashable, Sendable {
    /// For storing. Never show it: it is the one piece of remote text that has not been cleaned.
    package let html: String

    package init(html: String) {
        self.html = html
    }

    package var document: Document {
        var builder = DocumentBuilder()
        for token in MarkupTokens(html) {
            builder.add(token)
        }
        return builder.finish()
    }

    package var plainText: String { document.plainText }
}
