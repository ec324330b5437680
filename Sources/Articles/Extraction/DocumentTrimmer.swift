import NewsbellModel
import NewsbellText

/// Removes the blocks that only their wording or position gives away: the title and byline at the top, fillers such
/// as "Advertisement", and appeals to subscribe or share at the end.
struct DocumentTrimmer {
    /// The first paragraph of this length marks the start of the article.
    private static let openingLength: Int = 120
    private static let fillers: Set<String> = [
        "advertisement", "ad", "sponsored", "share", "share this", "copy", "loading", "comments", "continue reading",
        "read more",
    ]

    private static let appeals: [String] = [
        "follow ", "subscribe ", "sign up", "share this", "copyright ", "posted in", "last updated", "was this ",
        "edit this page",
    ]

    let facts: PageFacts
    /// Whether lists of links are what the page is for.
    let keepsLinks: Bool

    func trim(_ document: Document) -> Document {
        var blocks = Self.withoutRepeatedPictures(document.blocks.filter { !Self.isFiller($0) })
        if !keepsLinks {
            blocks = RelatedLinks(base: facts.base).removed(from: blocks)
        }
        let opening = blocks.firstIndex(where: Self.isSubstantial) ?? min(3, blocks.count)
        blocks = blocks[..<opening].filter { !repeatsFacts($0) } + blocks[opening...]

        while blocks.first?.kind == .rule {
            blocks.removeFirst()
        }
        while blocks.count > 1, let last = blocks.last, Self.isTrailingClutter(last) {
            blocks.removeLast()
        }
        return Document(blocks: blocks)
    }

    /// A gallery repeats its pictures and their captions, for a larger view or to scroll round.
    private static func withoutRepeatedPictures(_ blocks: [Document.Block]) -> [Document.Block] {
        var addresses: Set<String> = []
        var captions: Set<String> = []
        var isRepeat = false
        return blocks.filter { block in
            if case .picture(let address) = block.kind {
                isRepeat = !addresses.insert(address).inserted
            } else if block.kind != .caption || block.linkShare == 1 {
                isRepeat = false
            } else if block.text.utf8.count >= openingLength, !captions.insert(block.text).inserted {
                return false
            }
            return !isRepeat
        }
    }

    private static func isSubstantial(_ block: Document.Block) -> Bool {
        block.kind == .code || (block.kind == .paragraph && block.text.utf8.count >= openingLength)
    }

    private func repeatsFacts(_ block: Document.Block) -> Bool {
        guard block.isHeading || (block.kind == .paragraph && block.margins.isEmpty) else { return false }
        let words = block.text.plainWords
        if words == facts.title?.plainWords { return true }
        let endsSentence = block.text.last.map(".!?:。".contains) ?? false
        guard !block.isHeading, !endsSentence, words.utf8.count < 100 else { return false }

        // A byline has few words beside the name and the date.
        let author = facts.author?.plainWords.nonEmpty
        let others = words.replacing(author ?? "\n", with: "").split(separator: " ")
        let hasYear = others.contains { (1990...2100).contains(Int($0) ?? 0) }
        let isByline =
            author.map(words.contains) == true || words.hasPrefix("by ") || words.hasSuffix("min read") || hasYear
        return isByline && others.count { $0.first?.isLetter == true } <= 6
    }

    private static func isFiller(_ block: Document.Block) -> Bool {
        guard block.margins.isEmpty, block.text.utf8.count < 40 else { return false }
        // A gallery's counter, such as "Image 1 of 8", is often marked as a caption.
        let words = block.text.plainWords
        let ending = words.split(separator: " ").suffix(3).map { Int($0) == nil ? $0 : "0" }
        if block.kind == .caption { return ending == ["0", "of", "0"] && block.linkShare == 0 }
        return block.kind == .paragraph && fillers.contains(words)
    }

    private static func isTrailingClutter(_ block: Document.Block) -> Bool {
        if block.isHeading || block.kind == .rule { return true }
        guard block.kind == .paragraph, block.text.utf8.count < 250 else { return false }
        // An author's own last sentence may start with the same words, but it has no link.
        let isSentence = block.linkShare == 0 && block.text.hasSuffix(".")
        return block.text.hasPrefix("©") || (!isSentence && appeals.contains(where: block.text.plainWords.hasPrefix))
    }
}

extension Document.Block {
    var isPicture: Bool {
        if case .picture = kind { true } else { false }
    }

    var linkShare: Double {
        let linked = runs.filter { $0.address != nil }.text
        return Double(linked.utf8.count) / Double(max(1, runs.text.utf8.count))
    }
}

extension String {
    /// The words in lower case, without punctuation, joined by single spaces.
    var plainWords: String {
        lowercased().split { !$0.isLetter && !$0.isNumber }.joined(separator: " ")
    }
}
