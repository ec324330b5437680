import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

/// A page's metadata. Read this before the scripts are removed, since some of it is in JSON-LD.
struct PageFacts {
    private static let consentWords: [String] = [
        "accept", "agree", "akzeptier", "zustimm", "acept", "aceit", "accett", "akkoord",
    ]
    private static let discussionTypes: [String] = ["DiscussionForumPosting", "QAPage"]
    private static let discussionWords: Set<Substring> = [
        "forum", "forums", "discussion", "discussions", "thread", "threads", "viewtopic", "showthread",
    ]

    private(set) var title: String?
    private(set) var author: String?
    var time: Int?
    /// The date of the last change.
    let changeTime: Int?
    /// The address that the page's links are relative to.
    let base: String
    let isVideo: Bool
    let isDiscussion: Bool
    let hasPlayer: Bool
    let isForSubscribers: Bool
    let hasScripts: Bool
    let hasArticleElement: Bool
    let hasConsentButton: Bool
    /// The heading that holds the title.
    private(set) var headline: Element?

    init(page: Element, url: String) {
        var meta: [String: String] = [:]
        for element in page.descendants(where: { $0.name == "meta" }).reversed() {
            guard let name = element["property"] ?? element["name"] ?? element["itemprop"] else { continue }
            meta[name.lowercased()] = element["content"]?.cleanedLine.nonEmpty
        }
        let scripts = page.descendants { $0.name == "script" }
        let records = scripts.filter { $0["type"] == "application/ld+json" }.flatMap(Self.records)
        let record = records.first { $0.text("headline") != nil }

        base = page.baseAddress(orElse: url)
        time = PageDate.stated(meta: meta, records: records)
        changeTime = PageDate.changed(meta: meta, records: records)
        isDiscussion = Self.isDiscussion(page, records: records, url: url)
        isVideo = meta["og:type"]?.hasPrefix("video") == true
        isForSubscribers =
            meta["article:content_tier"] == "locked" || records.contains(where: Self.isForSubscribers)
        hasPlayer = meta["twitter:card"] == "player" || page.firstDescendant { $0.name == "video" } != nil
        hasScripts = !scripts.isEmpty
        hasArticleElement = page.firstDescendant { $0.name == "article" } != nil
        let buttons = page.descendants { ($0.name == "button" && $0.textLength < 40) || $0["type"] == "submit" }
        hasConsentButton = buttons.contains {
            Self.consentWords.contains(where: ($0["value"] ?? $0.text).lowercased().contains)
        }

        let windowTitle = page.firstDescendant { $0.name == "title" }?.text
        findTitle(
            among: [meta["og:title"], record?.text("headline"), windowTitle].compactMap { $0?.asTitle }, in: page)

        let byline = page.firstDescendant {
            $0["rel"] == "author" || ($0.name != "td" && ($0["class"] == "byline" || $0["class"] == "author"))
        }
        let names = [
            record.flatMap(Self.author), meta["author"], meta["article:author"], byline.flatMap(Self.firstLine),
        ]
        author = names.compactMap { $0.flatMap(Self.name) }.first
    }

    /// Prefers the heading on the page, because titles in metadata often include the site's name.
    private mutating func findTitle(among stated: [String], in page: Element) {
        let statedWords = stated.map(\.plainWords)
        let headings = page.descendants { $0.name == "h1" } + page.descendants { $0.name == "h2" }.prefix(10)
        headline = headings.prefix(30).first { heading in
            let words = heading.text.limited(to: 1000).plainWords
            return !words.isEmpty && statedWords.contains { $0.contains(words) && words.count * 5 >= $0.count * 2 }
        }
        if headline == nil, headings.count(where: { $0.name == "h1" }) == 1,
            headings[0].firstDescendant(where: { $0.name == "a" }) == nil
        {
            headline = headings[0]
        }
        headline?.removeInvisible()
        title = headline?.text.asTitle ?? stated.first
    }

    /// A script holds one record, or a list of them, or a graph.
    private static func records(in script: Element) -> [LenientObject] {
        let json = Data(script.text.utf8)
        if let list = try? json.decodeJSON(as: [LenientObject].self) { return list }
        guard let record = try? json.decodeJSON(as: LenientObject.self) else { return [] }
        return record.objects("@graph") ?? [record]
    }

    private static func isDiscussion(_ page: Element, records: [LenientObject], url: String) -> Bool {
        func namesDiscussion(_ type: String?) -> Bool { discussionTypes.contains { type?.hasSuffix($0) == true } }
        return records.contains { namesDiscussion($0.text("@type")) }
            || page.firstDescendant { namesDiscussion($0["itemtype"]) } != nil
            || url.split(whereSeparator: "/.?".contains).contains(where: discussionWords.contains)
    }

    private static func isForSubscribers(_ record: LenientObject) -> Bool {
        record.flag("isAccessibleForFree") == false || record.text("isAccessibleForFree")?.lowercased() == "false"
    }

    private static func author(in record: LenientObject) -> String? {
        let names = record.objects("author")?.compactMap { $0.text("name") } ?? []
        return names.joined(separator: ", ").nonEmpty ?? record.object("author")?.text("name") ?? record.text("author")
    }

    /// Only the first line, since the second is often a date.
    private static func firstLine(of byline: Element) -> String? {
        let paragraph = DocumentWriter.document(of: [byline], base: "").blocks.first { $0.kind == .paragraph }
        return paragraph.map { String($0.text.prefix { $0 != "\n" }) }
    }

    /// Nil for the address of a profile, and for a whole biography.
    private static func name(in byline: String) -> String? {
        let text = byline.decodingEntities.cleanedLine
        guard WebAddress(text) == nil, text.count <= 80 else { return nil }
        return (text.lowercased().hasPrefix("by ") ? String(text.dropFirst(3)) : text).nonEmpty
    }
}
