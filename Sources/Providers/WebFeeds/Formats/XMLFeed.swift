import NewsbellMarkup
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Parses RSS and Atom. Real feeds mix the two, so one parser accepts the elements of both.
enum XMLFeed {
    private static let prefixes: [String: String] = [
        "http://www.w3.org/2005/Atom": "atom", "http://purl.org/atom/ns#": "atom", "http://purl.org/rss/1.0/": "",
        "http://my.netscape.com/rdf/simple/0.9/": "", "http://www.w3.org/1999/xhtml": "",
        "http://purl.org/dc/elements/1.1/": "dc", "http://purl.org/dc/terms/": "dc",
        "http://purl.org/rss/1.0/modules/content/": "content", "http://search.yahoo.com/mrss/": "media",
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#": "rdf",
        "http://rssnamespace.org/feedburner/ext/1.0": "feedburner",
        "http://www.itunes.com/dtds/podcast-1.0.dtd": "itunes",
    ]
    private static let rootNames: Set<String> = ["rss", "rdf:RDF", "atom:feed", "feed", "channel"]
    private static let entryNames: Set<String> = ["item", "atom:entry", "entry"]

    static func read(_ bytes: [UInt8], charset: String?, from address: String) throws(ParsedFeed.Failure) -> ParsedFeed
    {
        var feed = ParsedFeed()
        let file: XMLFile
        do {
            file = try XMLFile(bytes, charset: charset, prefixes: prefixes) { element, ancestors in
                guard entryNames.contains(element.name) else { return false }
                // An unclosed tag nests real entries inside another entry, so accept a nested entry that has fields.
                let isInsideEntry = ancestors.contains { entryNames.contains($0.name) }
                guard !isInsideEntry || ["title", "link", "description"].contains(where: { element.field($0) != nil })
                else { return false }
                // Entries past the limit are not parsed, because the file will be rejected.
                guard feed.entries.count <= ParsedFeed.mostEntries else { return true }
                let base = (ancestors + [element]).reduce(address) { $1.base(within: $0) }
                let entry = XMLEntry(
                    element: element, base: base,
                    hasStatedBase: (ancestors + [element]).contains { $0["xml:base"] != nil }, channel: ancestors.last)
                feed.entries.append(entry.entry)
                return true
            }
        } catch {
            throw .unreadable(error.reason)
        }

        let root = file.root.children.first { rootNames.contains($0.name) }
        guard root != nil || !feed.entries.isEmpty else { throw failure(for: bytes, damage: file.damage) }
        if let damage = file.damage, feed.entries.isEmpty { throw .unreadable(damage) }
        feed.damage = file.damage
        let channel = root?.child("channel") ?? root
        feed.title = channel?.field("title")?.titleText?.asName
        feed.suggestedInterval = Seconds(Int32(channel?.child("ttl")?.text.trimmed ?? "") ?? 0) * .minute
        return feed
    }

    private static func failure(for bytes: [UInt8], damage: String?) -> ParsedFeed.Failure {
        let start = String(decoding: bytes.prefix(2000), as: UTF8.self).lowercased()
        if ["<html", "<!doctype html", "<body", "<title", "<h1"].contains(where: start.contains) { return .webPage }
        if start.contains("<opml") { return .unreadable("it is a list of feeds, which newsbell import reads") }
        guard !start.trimmed.isEmpty else { return .unreadable("it is empty") }
        return .unreadable(
            start.contains("<?xml")
                ? damage ?? "it is XML, but not a feed" : "it is not a feed")
    }
}
