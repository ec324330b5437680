import NewsbellModel
import NewsbellText

/// The text that a feed or service supplies with a story, and the rule for when it is read in place of the story's page.
package struct OwnText: Sendable {
    /// A summary of this length is in truth the article.
    private static let shortestWholeArticle: Int = 800
    /// A picture with no more words than this is a comic or a photograph, and not a teaser with a thumbnail.
    private static let longestPictureText: Int = 40
    private static let teaserEndings: [String] = ["…", "...", "[…]", "[...]", "»", "→"]
    private static let teaserWords: [String] = [
        "read more", "continue reading", "read the rest", "read the full", "read full", "keep reading",
        "weiterlesen", "lire la suite", "leer más", "seguir leyendo", "leggi tutto", "lees verder", "читать далее",
    ]

    package let document: Document
    /// Whether this text is what there is to read, so that the page is fetched only on request.
    package let isWhole: Bool

    /// Parses HTML for a feed entry, so do not call this on the main thread. Nil if the story has nothing of its own.
    package init?(_ markup: Markup?, of story: Story) {
        guard markup != nil || story.media != nil else { return nil }
        document = markup?.fullDocument ?? Document(blocks: [])
        isWhole = story.media != nil || markup.map { [document] in Self.isWhole(document, from: $0) } == true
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

    /// The text of a submission only introduces its link. An entry's text is whole unless it breaks off, or is a short
    /// summary.
    private static func isWhole(_ document: Document, from markup: Markup) -> Bool {
        guard markup.isPage, !document.blocks.suffix(2).contains(where: breaksOff) else { return false }
        let prose = document.blocks.filter { !$0.isPicture && $0.kind != .caption }.flatMap(\.allRuns)
        let length = prose.text.utf8.count
        if length >= shortestWholeArticle { return true }
        if length <= longestPictureText, document.blocks.contains(where: \.isPicture) { return true }
        // An aggregator's entry is little more than links to the article and its comments.
        let unlinkedLength = prose.filter { $0.address == nil }.text.utf8.count
        return markup.isPost && 2 * unlinkedLength > length
    }

    private static func breaksOff(_ block: Document.Block) -> Bool {
        let ending = block.text.suffix(80).lowercased()
        return block.kind == .paragraph
            && (teaserEndings.contains(where: ending.hasSuffix) || teaserWords.contains(where: ending.contains))
    }
}

extension Markup {
    /// Like `document`, but a feed's entry may use all of HTML. Do not call this on the main thread.
    package var fullDocument: Document {
        guard isPage else { return document }
        do {
            return try Document(html: html, base: "")
        } catch {
            return Document(blocks: [Document.Block(kind: .caption, runs: [Document.Run(error.sentence + ".")])])
        }
    }
}
