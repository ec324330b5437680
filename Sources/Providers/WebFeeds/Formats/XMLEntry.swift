import FoundationEssentials
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// One `item` of RSS or `entry` of Atom.
struct XMLEntry {
    /// The elements that may hold the text, best first.
    private static let wholeTextNames: [String] = ["content:encoded", "content", "atom:content", "body", "xhtml:body"]
    private static let summaryNames: [String] = [
        "description", "summary", "atom:summary", "dc:description", "itunes:summary", "itunes:subtitle",
    ]

    let element: Element
    /// The address of the feed, changed by any `xml:base` around the entry.
    let base: String
    let hasStatedBase: Bool
    /// The feed's element, which may name an author for all its entries.
    let channel: Element?

    var entry: ParsedEntry {
        let link = link
        let titles = [element.field("title"), element.child("dc:title")] + mediaElements("media:title")
        var entry = ParsedEntry(
            title: titles.lazy.compactMap { $0?.titleText }.first, link: link, content: content,
            attachments: attachments(ofPage: link), feedAddress: base)
        entry.guid = (element.child("guid") ?? element.field("id"))?.text.asAddress
        entry.author = element.authors ?? element.field("source")?.authors ?? channel?.authorOfAllEntries
        entry.time = time
        entry.commentsURL = commentsURL
        return entry
    }

    private var links: [Element] { element.children.filter { $0.name == "link" || $0.name == "atom:link" } }

    private var link: String? {
        let links = links
        let written = [element.child("feedburner:origLink")] + links
        if let address = written.lazy.compactMap({ $0?.text.asLink(from: base) }).first { return address }
        let alternates = links.filter { $0["href"] != nil && ($0["rel"] ?? "alternate") == "alternate" }
        let page = alternates.first { $0["type"]?.contains("html") ?? true } ?? alternates.first
        if let page, let address = page["href"]?.asLink(from: page.base(within: base)) { return address }
        // The id is often the entry's address, unless `isPermaLink` is false.
        let guid = element.child("guid") ?? element.field("id")
        guard guid?["isPermaLink"]?.lowercased() != "false" else { return nil }
        let id = guid?.text ?? element.attributes.first { $0.name.hasSuffix(":about") }?.value
        return id.flatMap { WebAddress($0.trimmed) }?.text.asLink(from: base)
    }

    private var commentsURL: String? {
        let replies = links.first { $0["rel"] == "replies" && $0["type"]?.contains("html") == true }
        return (element.child("comments")?.text ?? replies?["href"])?.asLink(from: base)
    }

    /// Media RSS puts its elements in the entry, or in groups of alternatives.
    private func mediaElements(_ name: String) -> [Element] {
        let holders = [element] + element.children.filter { $0.name == "media:group" }
        return holders.flatMap(\.children).filter { $0.name == name }
    }

    private func attachments(ofPage page: String?) -> [Attachment] {
        let enclosures = element.children.filter { $0.name == "enclosure" } + links.filter { $0["rel"] == "enclosure" }
        let files = enclosures + mediaElements("media:content")
        let lengths = [element.child("itunes:duration")?.text] + files.map { $0["duration"] }
        let seconds = lengths.lazy.compactMap { $0.flatMap(Attachment.seconds) }.first
        return files.compactMap { file in
            guard let url = (file["url"] ?? file["href"])?.asLink(from: base) else { return nil }
            // Video sites still name a Flash player, where a media player needs the video's page.
            let isPlayer = file["type"] == "application/x-shockwave-flash"
            var attachment =
                isPlayer
                ? Attachment(url: page ?? url, type: "video/*")
                : Attachment(url: url, type: file["type"], medium: file["medium"])
            attachment.seconds = seconds
            attachment.description = (file.child("media:description") ?? file.child("media:title"))?.titleText
            // WordPress lists the author's portrait as media.
            return WebAddress(url)?.site.hasSuffix("gravatar.com") == true ? nil : attachment
        }
    }

    private var content: ParsedEntry.Content {
        let whole = Self.wholeTextNames.compactMap(element.child)
        let summaries = Self.summaryNames.compactMap(element.child) + mediaElements("media:description")
        for candidate in whole + summaries {
            guard let html = candidate.html else { continue }
            let isBaseStated = hasStatedBase || candidate["xml:base"] != nil
            return ParsedEntry.Content(
                html: html, base: isBaseStated ? candidate.base(within: base) : nil,
                isDeclaredWhole: whole.contains { $0 === candidate })
        }
        return ParsedEntry.Content()
    }

    private var time: Int? {
        let names = [
            "published", "pubDate", "pubdate", "issued", "dc:date", "dc:issued", "updated", "modified", "dc:modified",
        ]
        return names.lazy.compactMap { element.field($0).flatMap { unixTime(ofFeedDate: $0.text) } }.first
    }
}
