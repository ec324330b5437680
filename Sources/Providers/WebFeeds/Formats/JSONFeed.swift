import FoundationEssentials
import NewsbellHTTP
import NewsbellProviderKit
import NewsbellText

/// Reads JSON Feed 1 and 1.1.
enum JSONFeed {
    static func read(_ bytes: [UInt8], from address: String) throws(ParsedFeed.Failure) -> ParsedFeed {
        guard let file = try? Data(bytes.drop { $0 != UInt8(ascii: "{") }).decodeJSON(as: LenientObject.self) else {
            throw .unreadable("its JSON is damaged")
        }
        guard let items = file.objects("items") else { throw .unreadable("it is JSON, but not a JSON Feed") }

        var feed = ParsedFeed()
        feed.title = file.text("title")?.asName
        let feedAuthor = author(in: file)
        feed.entries = items.map { item in
            var entry = entry(in: item, from: address)
            entry.author = author(in: item) ?? feedAuthor
            return entry
        }
        return feed
    }

    private static func entry(in item: LenientObject, from address: String) -> ParsedEntry {
        let guid = item.text("id") ?? item.number("id").map(String.init)
        let link = (item.text("url") ?? item.text("external_url"))?.asLink(from: address)
        let html = item.text("content_html") ?? (item.text("content_text") ?? item.text("summary"))?.textAsHTML
        let enclosures = item.objects("attachments")?.compactMap { $0.text("url")?.asLink(from: address) }

        var entry = ParsedEntry(
            title: item.text("title")?.asPlainTitle,
            link: link ?? guid.flatMap(WebAddress.init)?.text.asLink(from: address),
            html: html, enclosures: enclosures ?? [], base: address)
        entry.guid = guid?.asAddress
        entry.time =
            ["date_published", "date_modified"].lazy.compactMap { item.text($0).flatMap(unixTime(ofFeedDate:)) }.first
        return entry
    }

    private static func author(in object: LenientObject) -> String? {
        (object.objects("authors")?.first ?? object.object("author"))?.text("name")?.asName
    }
}
