import NewsbellModel
import NewsbellText

/// Tells the lines that only lead to other articles from the links that belong to the text.
///
/// Links that stand alone belong if the text introduces them, by a heading or a colon, in other words than
/// `Related` and its like.
struct Pointers {
    private static let leads: [String] = [
        "read more", "read also", "also read", "read next", "related", "more", "watch", "recommended", "read",
        "don t miss", "click here", "you may also", "you might also", "you may like", "up next", "trending", "popular",
        "most read", "latest", "share", "follow", "tags", "recent",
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
                kept += Self.isPointerWithLead(block) ? [] : [block]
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

    /// Such as `Read more: ` and a link.
    private static func isPointerWithLead(_ block: Document.Block) -> Bool {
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
