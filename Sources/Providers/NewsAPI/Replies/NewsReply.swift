import FoundationEssentials
import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Parses NewsAPI's replies. A malformed article or publisher is skipped without failing the rest.
package enum NewsReply {
    private static let longestList: Int = 1000

    package static func articles(in body: String?) -> [Story] {
        Listing(stories: entries("articles", in: body).compactMap(article)).stories
    }

    package static func publishers(in body: String?) -> [Publisher] {
        entries("sources", in: body).compactMap(publisher)
    }

    private static func entries(_ field: String, in body: String?) -> ArraySlice<LenientObject> {
        guard let body, let reply = try? Data(body.utf8).decodeJSON(as: LenientObject.self) else { return [] }
        return (reply.objects(field) ?? []).prefix(longestList)
    }

    private static func publisher(_ fields: LenientObject) -> Publisher? {
        guard let id = fields.text("id")?.asName else { return nil }
        var publisher = Publisher(id: id, name: fields.text("name")?.asName ?? id)
        publisher.description = fields.text("description")?.asMarkup?.plainText.cleanedLine
        publisher.url = fields.text("url")?.asAddress
        publisher.category = fields.text("category")?.asName
        publisher.language = fields.text("language")?.asName
        publisher.country = fields.text("country")?.asName
        return publisher
    }

    private static func article(_ fields: LenientObject) -> Story? {
        guard let url = fields.text("url")?.asAddress, let title = fields.text("title")?.asTitle else { return nil }
        let isWithdrawn = url == "https://removed.com" || title == "[Removed]"
        guard !isWithdrawn else { return nil }

        var story = Story(id: StoryID(service: .newsAPI, key: url), title: title)
        story.url = url
        story.publisher = fields.object("source")?.text("name")?.asName
        story.title = ArticleText.title(title, withoutSignatures: [story.publisher, story.site].compactMap { $0 })
        story.author = author(in: fields)
        story.time = fields.text("publishedAt").flatMap(unixTime(ofISODate:))?.asTime
        story.pictureURL = pictureAddress(in: fields)
        story.text = ArticleText.summary(description: fields.text("description"), content: fields.text("content"))
        return story
    }

    /// Some publishers put a profile's address in the author field. Such a value is dropped.
    private static func author(in fields: LenientObject) -> String? {
        guard let author = fields.text("author")?.asMarkup?.plainText, WebAddress(author) == nil else { return nil }
        return author.asName
    }

    private static func pictureAddress(in fields: LenientObject) -> String? {
        guard let address = fields.text("urlToImage")?.asAddress else { return nil }
        return address.hasPrefix("//") ? "https:" + address : address
    }
}
