import NewsbellMarkup
import NewsbellProviderKit
import NewsbellText

/// One `item` of RSS or `entry` of Atom.
struct XMLEntry {
    let element: Element
    let base: String
    let feedAuthor: Element?

    var entry: ParsedEntry {
        let content = content
        var entry = ParsedEntry(
            title: (element.field("title") ?? element.child("dc:title"))?.titleText, link: link, html: content?.html,
            enclosures: enclosures, base: content?.base(within: base) ?? base)
        entry.guid = (element.child("guid") ?? element.field("id"))?.text.asAddress
        entry.author = author
        entry.time = time
        return entry
    }

    private var links: [Element] { element.children.filter { $0.name == "link" || $0.name == "atom:link" } }

    private var link: String? {
        let links = links
        let alternates = links.filter { $0["href"] != nil && ($0["rel"] ?? "alternate") == "alternate" }
        let page = alternates.first { $0["type"]?.contains("html") ?? true } ?? alternates.first
        if let written = links.lazy.compactMap({ $0.text.asLink(from: base) }).first { return written }
        if let page, let address = page["href"]?.asLink(from: page.base(within: base)) { return address }

        // The id is often the entry's address, unless `isPermaLink` is false.
        let guid = element.child("guid") ?? element.field("id")
        let id =
            guid?["isPermaLink"]?.lowercased() == "false"
            ? nil : guid?.text ?? element.attributes.first { $0.name.hasSuffix(":about") }?.value
        return id.flatMap { WebAddress($0.trimmed) }?.text.asLink(from: base)
    }

    private var enclosures: [String] {
        let inRSS = element.children.filter { $0.name == "enclosure" }.map { $0["url"] }
        let inAtom = links.filter { $0["rel"] == "enclosure" }.map { $0["href"] }
        return (inRSS + inAtom).compactMap { $0?.asLink(from: base) }.withoutRepeats
    }

    private var content: Element? {
        let candidates = [
            element.child("content:encoded"), element.field("content"), element.child("description"),
            element.field("summary"),
            (element.child("media:group") ?? element).child("media:description"), element.child("itunes:summary"),
        ]
        return candidates.compactMap { $0 }.first { $0.textLength > 0 || !$0.children.isEmpty }
    }

    private var author: String? {
        let author = element.child("dc:creator") ?? element.field("author") ?? feedAuthor
        guard let text = (author?.field("name") ?? author)?.text.asTitle else { return nil }
        // RSS writes an author as `address (Name)`.
        guard text.contains("@"), text.hasSuffix(")"), let bracket = text.firstIndex(of: "(") else {
            return text.asName
        }
        return String(text[bracket...].dropFirst().dropLast()).asName
    }

    private var time: Int? {
        let names = [
            "published", "pubDate", "pubdate", "issued", "dc:date", "dc:issued", "updated", "modified", "dc:modified",
        ]
        return names.lazy.compactMap { element.field($0).flatMap { unixTime(ofFeedDate: $0.text) } }.first
    }
}

extension Element {
    /// Returns the named child, from either the RSS or the Atom namespace.
    func field(_ name: String) -> Element? {
        child(name) ?? child("atom:" + name)
    }

    func base(within outer: String) -> String {
        self["xml:base"]?.asLink(from: outer) ?? outer
    }

    /// The title as plain text. Atom declares whether a title is HTML, but RSS does not. Tags in an RSS title are
    /// stripped only if one is a closing tag, so that `Vec<T>` survives.
    var titleText: String? {
        let text = text.limited(to: 4000)
        if isDeclaredHTML { return text.htmlAsLine }
        guard !name.hasPrefix("atom:") else { return text.asPlainTitle }
        if text.utf8.contains(UInt8(ascii: "<")) { return text.contains("</") ? text.htmlAsLine : text.asTitle }
        return text.htmlAsLine
    }

    fileprivate var html: String {
        guard children.isEmpty else { return innerHTML }
        let isPlain = (name.hasPrefix("atom:") || name == "media:description") && !isDeclaredHTML
        guard !isPlain else { return text.textAsHTML }
        // In a description without tags, blank lines separate the paragraphs.
        let text = text
        return text.utf8.contains(UInt8(ascii: "<")) ? text : text.replacing("\n\n", with: "<p>")
    }

    private var isDeclaredHTML: Bool { self["type"]?.contains("html") == true && children.isEmpty }
}
