import NewsbellModel
import NewsbellText

/// The text that comes with a story.
package struct OwnText: Sendable {
    /// A feed's entry with less text than this is taken for the start of its page.
    private static let shortestWholeArticle: Int = 800
    private static let teaserEndings: [String] = ["…", "...", "[…]", "[...]", "»", "→"]
    private static let teaserWords: [String] = [
        "read more", "continue reading", "read the rest", "read the full", "keep reading",
    ]

    package let document: Document
    /// Whether it is the article itself, so that the story's page need not be fetched.
    package let isWhole: Bool

    /// For a feed's entry this parses HTML, so it is no work for the main thread.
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

    /// Whether a page's text starts with this one, so that showing both would say it twice.
    package func isRepeated(in page: Document) -> Bool {
        let words = document.plainText.plainWords
        guard words.utf8.count < 2 * Self.shortestWholeArticle, document.links.allSatisfy(page.links.contains) else {
            return false
        }
        // Its last words may be cut, or be an invitation to read on.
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
