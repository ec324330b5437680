import NewsbellModel
import NewsbellText

/// Removes the lines that only link to other articles.
///
/// A link on a line of its own is kept if a heading or a colon introduces it, unless with a word such as "Related".
struct RelatedLinks {
    private static let leads: [String] = [
        "read more", "read also", "also read", "read next", "next page", "related", "more", "recommended",
        "you may also", "you might also", "you may like", "popular", "share", "follow",
    ]

    private let site: String?

    init(base: String) {
        site = WebAddress(base)?.site
    }

    func removed(from blocks: [Document.Block]) -> [Document.Block] {
        var kept: [Document.Block] = []
        var rest = blocks[...]
        while let block = rest.first {
            let links = rest.prefix(while: Self.isBareLink)
            rest = rest.dropFirst(max(1, links.count))
            if links.isEmpty {
                kept += Self.isLinkWithLead(block) ? [] : [block]
            } else if let last = kept.last, Self.isLead(last.text) {
                kept.removeLast()
            } else if let last = kept.last, Self.introduces(last, block) {
                kept += links
            } else {
                kept += links.filter { links.count <= 2 && !looksLikeHeadline($0) }
            }
        }
        return kept
    }

    private static func isBareLink(_ block: Document.Block) -> Bool {
        block.kind == .paragraph && block.linkShare > 0.85
    }

    /// Matches a line such as `Read more: ` followed by a link.
    private static func isLinkWithLead(_ block: Document.Block) -> Bool {
        guard block.kind == .paragraph || block.isHeading, block.linkShare > 0.35 else { return false }
        let lead = block.text.prefix(24).prefix { $0 != ":" }
        return lead.count < 24 && isLead(String(lead))
    }

    private static func isLead(_ text: String) -> Bool {
        guard text.utf8.count < 50 else { return false }
        let words = text.plainWords + " "
        return leads.contains { words.hasPrefix($0 + " ") }
    }

    private static func introduces(_ block: Document.Block, _ link: Document.Block) -> Bool {
        let isInSameList = !block.margins.isEmpty && !link.margins.isEmpty
        return block.isHeading || block.text.hasSuffix(":") || isInSameList
    }

    private func looksLikeHeadline(_ block: Document.Block) -> Bool {
        let target = block.runs.lazy.compactMap(\.address).first.flatMap(WebAddress.init)
        let wordCount = block.text.split(separator: " ").count
        return wordCount >= 4 && (target?.site == site || block.text == block.text.uppercased())
    }
}
