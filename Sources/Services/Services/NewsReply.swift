import Feeds
import FoundationEssentials
import NewsbellHTTP
import SystemCalls
import Text

/// Reads NewsAPI's replies, one entry at a time, so that a bad one costs only itself.
package enum NewsReply {
    private static let longestList: Int = 1000

    package static func articles(in body: String?) -> [Story] {
        Listing(stories: entries("articles", in: body).compactMap(article)).stories
    }

    package static func publishers(in body: String?) -> [Publisher] {
        entries("sources", in: body).compactMap { fields in
            guard let id = fields.text("id")?.asName else { return nil }
            var publisher = Publisher(id: id, name: fields.text("name")?.asName ?? id)
            publisher.description = fields.text("description")?.asMarkup?.plainText.cleanedLine
            publisher.url = fields.text("url")?.asAddress
            publisher.category = fields.text("category")?.asName
            publisher.language = fields.text("language")?.asName
            publisher.country = fields.text("country")?.asName
            return publisher
        }
    }

    private static func entries(_ field: String, in body: String?) -> ArraySlice<LenientObject> {
        let entries: [LenientObject]? = body.flatMap { try? Data($0.utf8).decodeJSON(as: LenientObject.self) }?.objects(
            field)
        return (entries ?? []).prefix(longestList)
    }

    private static func article(_ fields: LenientObject) -> Story? {
        guard let url = fields.text("url")?.asAddress, StoryID(text: url).item == nil,
            url != "https://removed.com",
            let title = fields.text("title")?.asTitle, title != "[Removed]"
        else { return nil }
        let publisher = fields.object("source")?.text("name")?.asName
        var story = Story(id: .article(url), title: title)
        (story.url, story.publisher) = (url, publisher)
        story.title = removing(signatures: [publisher, story.site].compactMap { $0 }, from: title)
        let author = fields.text("author")?.asMarkup?.plainText
        story.author = author.flatMap { WebAddress($0) == nil ? $0.asName : nil }
        story.time = fields.text("publishedAt").flatMap(time)?.asTime
        story.pictureURL = fields.text("urlToImage")?.asAddress.map { $0.hasPrefix("//") ? "https:" + $0 : $0 }
        story.text = text(description: fields.text("description"), content: fields.text("content"))
        return story
    }

    /// Drops the ` - Publisher` that ends many titles, where it does name the publisher.
    private static func removing(signatures: [String], from title: String) -> String {
        guard let dash = title.ranges(of: " - ").last else { return title }
        // `The Daily Post` and `dailypost.com` are one name.
        func core(_ name: some StringProtocol) -> String {
            let words = name.lowercased().split(separator: " ")
            let first = words.count == 1 ? words.map { $0.prefix { $0 != "." } } : words
            return String(first.joined().filter { $0.isLetter || $0.isNumber }.trimmingPrefix("the"))
        }
        let isSigned = signatures.map(core).contains(core(title[dash.upperBound...]))
        return isSigned ? removing(signatures: signatures, from: String(title[..<dash.lowerBound])) : title
    }

    private static func text(description: String?, content: String?) -> Markup? {
        var excerpt = content?.trimmed ?? ""
        if excerpt.hasSuffix(" chars]"), let count = excerpt.ranges(of: "[+").last {
            excerpt = excerpt[..<count.lowerBound].trimmed
        }
        // The excerpt is cut anywhere, even inside a tag.
        if let open = excerpt.lastIndex(of: "<"), !excerpt[open...].contains(">"), excerpt.hasSuffix("…"),
            excerpt[open...].dropFirst().first?.isWhitespace == false
        {
            excerpt = excerpt[..<open] + "…"
        }
        let summary = description?.trimmed ?? ""
        let isRepeated = summary.cleanedLine.hasPrefix(excerpt.cleanedLine.dropLast())
        return ([summary] + (isRepeated ? [] : [excerpt])).filter { !$0.isEmpty }.joined(separator: "<p>").asMarkup
    }

    /// ISO 8601 with any fraction of a second, and `Z`, an offset or nothing.
    private static func time(_ text: String) -> Int? {
        let numbers = text.prefix(19).split { !$0.isASCII || !$0.isNumber }.compactMap { Int16($0).map(Int32.init) }
        guard numbers.count == 6, (1...12).contains(numbers[1]), (1...31).contains(numbers[2]) else { return nil }
        var fields = tm()
        (fields.tm_year, fields.tm_mon, fields.tm_mday) = (numbers[0] - 1900, numbers[1] - 1, numbers[2])
        (fields.tm_hour, fields.tm_min, fields.tm_sec) = (numbers[3], numbers[4], numbers[5])
        let zone = text.dropFirst(19).drop { $0 == "." || $0.isNumber }
        let digits = zone.filter(\.isNumber)
        let offset = (Int(digits.prefix(2)) ?? 0) * 3600 + (Int(digits.dropFirst(2).prefix(2)) ?? 0) * 60
        return timegm(&fields) - (zone.hasPrefix("-") ? -offset : offset)
    }
}
