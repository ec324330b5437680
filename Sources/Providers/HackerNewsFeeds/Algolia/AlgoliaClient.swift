import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Sends a search to Algolia's Hacker News API, and parses the hits.
struct AlgoliaClient: Sendable {
    typealias Parameters = [(name: String, value: String)]

    enum Order: String {
        /// By relevance, with ties broken by points.
        case best = "search"
        case newest = "search_by_date"
    }

    struct Hit: Sendable {
        let story: Story
        let parent: Int?
    }

    struct Page: Sendable {
        let hits: [Hit]
        let pageCount: Int

        var stories: [Story] { hits.map(\.story) }
    }

    /// The most hits that Algolia returns for one query.
    static let hitLimit: Int = 1000
    /// Turns off Algolia's typo tolerance and prefix matching. Both help while the user is typing, but would make a tab
    /// for "rust" ring for "Russia".
    static let wholeWords: Parameters = [("typoTolerance", "false"), ("queryType", "prefixNone")]

    private let baseURL: String
    private let client: JSONClient

    init(context: ServiceContext, retries: RetryPolicy) {
        baseURL = context.address(of: .algolia)
        client = JSONClient(transport: context.transport, retries: retries)
    }

    func search(_ order: Order, _ parameters: Parameters) async throws(Failure) -> Page {
        var request = HTTPRequest(base: baseURL, path: order.rawValue, query: parameters)
        request.sizeLimit = 4 << 20
        request.priority = .essential
        do {
            let reply = try await client.get(request) { body throws(HTTPError) in
                let fields = try body.decodeJSON(as: LenientObject.self)
                guard let hits = fields.objects("hits") else { throw .unexpectedJSON }
                return Page(
                    hits: hits.prefix(Self.hitLimit).compactMap(Self.hit), pageCount: fields.number("nbPages") ?? 0)
            }
            return reply.value ?? Page(hits: [], pageCount: 0)
        } catch {
            throw Failure(error)
        }
    }

    private static func hit(_ fields: LenientObject) -> Hit? {
        guard let number = fields.text("objectID").flatMap({ Int($0) }) else { return nil }
        guard var story = story(number, fields) ?? comment(number, fields) else { return nil }
        story.author = fields.text("author")?.asName
        story.time = fields.number("created_at_i")?.asTime
        return Hit(story: story, parent: fields.number("parent_id"))
    }

    private static func story(_ number: Int, _ fields: LenientObject) -> Story? {
        guard let title = fields.text("title")?.asTitle else { return nil }
        var story = Story(hackerNewsItem: number, title: title)
        story.url = fields.text("url")?.asAddress
        story.text = fields.text("story_text")?.asMarkup
        story.score = fields.number("points")?.asCount
        story.comments = fields.number("num_comments")?.asCount
        return story
    }

    private static func comment(_ number: Int, _ fields: LenientObject) -> Story? {
        guard let text = fields.text("comment_text")?.asMarkup else { return nil }
        guard let discussion = fields.number("story_id") ?? fields.number("parent_id") else { return nil }
        var comment = Story(hackerNewsItem: number, title: fields.text("story_title")?.asTitle ?? "A comment")
        comment.discussion = DiscussionLink(hackerNewsComment: number, in: discussion)
        comment.text = text
        return comment
    }
}
