import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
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
        feed.title = file.filled("title")?.asName
        feed.damage = (try? DecodedText(bytes, declared: nil))?.damage
        let feedAuthors = authors(in: file)
        feed.entries = items.prefix(ParsedFeed.mostEntries + 1).map { item in
            var entry = entry(in: item, from: address)
            entry.author = authors(in: item) ?? feedAuthors
            return entry
        }
        return feed
    }

    private static func entry(in item: LenientObject, from address: String) -> ParsedEntry {
        let guid = item.filled("id") ?? item.number("id").map(String.init)
        let links = [item.filled("url"), item.filled("external_url"), guid.flatMap(WebAddress.init)?.text]
        let whole = item.filled("content_html") ?? item.filled("content_text")?.textAsHTML
        let content = ParsedEntry.Content(
            html: whole ?? item.filled("summary")?.textAsHTML ?? "", isDeclaredWhole: whole != nil)
        var entry = ParsedEntry(
            title: item.filled("title")?.asPlainTitle, link: links.lazy.compactMap { $0?.asLink(from: address) }.first,
            content: content, attachments: attachments(of: item, from: address), feedAddress: address)
        entry.guid = guid?.asAddress
        entry.time =
            ["date_published", "date_modified"].lazy.compactMap { item.text($0).flatMap(unixTime(ofFeedDate:)) }.first
        return entry
    }

    private static func attachments(of item: LenientObject, from address: String) -> [Attachment] {
        let files: [Attachment] = (item.objects("attachments") ?? []).compactMap { file in
            guard let url = file.filled("url")?.asLink(from: address) else { return nil }
            var attachment = Attachment(url: url, type: file.filled("mime_type"))
            let length = file.real("duration_in_seconds")?.description ?? file.text("duration_in_seconds")
            attachment.seconds = length.flatMap(Attachment.seconds)
            attachment.description = file.filled("title")?.asPlainTitle
            return attachment
        }
        let picture = item.filled("image")?.asLink(from: address).map {
            Attachment(url: $0, type: nil, medium: "image")
        }
        return files + [picture].compactMap { $0 }
    }

    private static func authors(in object: LenientObject) -> String? {
        let people = (object.objects("authors") ?? []) + [object.object("author")].compactMap { $0 }
        let names = people.compactMap { $0.filled("name") }.withoutRepeats
        return names.joined(separator: ", ").asName ?? object.filled("author")?.asName
    }
}

extension LenientObject {
    /// Generators write an empty string for a field that they lack.
    fileprivate func filled(_ name: String) -> String? {
        text(name).flatMap { $0.allSatisfy(\.isWhitespace) ? nil : $0 }
    }
}
