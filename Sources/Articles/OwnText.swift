import NewsbellModel
import NewsbellText

/// The text that a feed or service supplies with a story, as opposed to the page that the story links to.
package struct OwnText: Sendable {
    /// An entry with less text than this is taken to be an excerpt.
    private static let shortestWholeArticle: Int = 800
    private static let teaserEndings: [String] = ["…", "...", "[…]", "[...]", "»", "→"]
    private static let teaserWords: [String] = [
        "read more", "continue reading", "read the rest", "read the full", "keep reading",
    ]

    package let document: Document
    /// Whether the text is the full article, so that the page need not be fetched.
    package let isWhole: Bool

    /// Parses HTML for a feed entry, so do not call this on the main thread.
    package init(_ markup: Markup) {
        guard markup.isPage else {
            document = markup.document
            isWhole = false
            return
        }
        do {
            document = try Document(html: markup.html, base: "")
            isWhole = !Self.isTeaser(document)
        } catch {
            document = Document(blocks: [Document.Block(kind: .caption, runs: [Document.Run(error.sentence + ".")])])
            isWhole = false
        }
    }

    /// Whether the page starts with this text, so that showing both would repeat it.
    package func isRepeated(in page: Document) -> Bool {
        let words = document.plainText.plainWords
        guard words.utf8.count < 2 * Self.shortestWholeArticle, document.links.allSatisfy(page.links.contains) else {
            return false
        }
        // The last words of an excerpt may be cut off, or be "read more".
        let start = words.split(separator: " ").dropLast(3).joined(separator: " ")
        return !start.isEmpty && Document(blocks: Array(page.blocks.prefix(10))).plainText.plainWords.contains(start)
    }

    private static func isTeaser(_ document: Document) -> Bool {
        guard document.plainText.utf8.count >= shortestWholeArticle else { return true }
        return document.blocks.suffix(2).contains { block in
            let ending = block.text.suffix(80).lowercased()
            return block.kind == .paragraph
                && (teaserEndings.contains(where: ending.hasSuffix) || teaserWords.contains(where: ending.contains))
        }
    }
}
