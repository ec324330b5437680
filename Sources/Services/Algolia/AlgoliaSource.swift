import HackerNewsFeeds
import NewsModel
import NewsbellHTTP
import ServiceKit
import Text

struct AlgoliaSource: FeedSource, DiscussionFinder {
    private static let pageSize: Int = 50
    /// The service gives no more for one query.
    private static let hitLimit: Int = 1000

    let context: ServiceContext

    func poll(_ request: PollRequest) async -> Poll {
        let retries = request.urgency == .background ? .never : context.retries
        let client = JSONClient(transport: context.transport, retries: retries)
        do {
            let reply = try await client.get(httpRequest(for: request)) { body throws(HTTPError) in
                try Self.listing(in: body.decodeJSON(as: LenientObject.self), page: request.page)
            }
            return Poll(listing: reply.value)
        } catch {
            return Poll(failure: Failure(error))
        }
    }

    func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure> {
        let none = Failure.refused(advice: "Hacker News has no discussion of this link")
        guard let identity = WebAddress(url)?.identity else { return .failure(none) }

        // The service matches words, so its hits include the pages below this one. Some signs are its query syntax.
        // A letter outside ASCII may be escaped in the submitted link, so the words end before the first.
        let plainStart = identity.prefix(400).prefix { $0.isASCII && $0 != " " }
        let wholeWords =
            plainStart.count == identity.count
            ? plainStart : plainStart[..<(plainStart.lastIndex(of: "/") ?? plainStart.endIndex)]
        let words = wholeWords.split { !$0.isASCII || !($0.isLetter || $0.isNumber || $0 == "_") }.joined(
            separator: " ")
        let query = [
            ("query", words), ("restrictSearchableAttributes", "url"), ("tags", "story"), ("typoTolerance", "false"),
            ("queryType", "prefixNone"), ("hitsPerPage", "200"),
        ]
        var request = HTTPRequest(base: context.baseURL, path: "search", query: query)
        request.sizeLimit = 4 << 20
        do {
            let client = JSONClient(transport: context.transport, retries: context.retries)
            let reply = try await client.get(request) { body throws(HTTPError) in
                try Self.listing(in: body.decodeJSON(as: LenientObject.self), page: 0)
            }
            let same = (reply.value?.stories ?? []).filter { $0.url.flatMap(WebAddress.init)?.identity == identity }
            return same.max { $0.comments ?? 0 < $1.comments ?? 0 }?.discussion.map(Result.success) ?? .failure(none)
        } catch {
            return .failure(Failure(error))
        }
    }

    private func httpRequest(for request: PollRequest) -> HTTPRequest {
        var query = [
            ("query", request.feed.argument ?? ""),
            ("tags", "(story,poll)"),
            ("page", String(request.page)),
            ("hitsPerPage", String(Self.pageSize)),
        ]
        let refinement = request.feed.refinement
        if refinement == nil {
            // The service allows typos and takes the last word as a prefix. That helps someone who is still
            // typing, but a tab for "rust" would ring for "Russia".
            query += [("typoTolerance", "false"), ("queryType", "prefixNone")]
        }
        if let length = refinement?.period.length {
            let start = Int(context.clock.now.wallTime - length)
            query.append(("numericFilters", "created_at_i>\(start)"))
        }
        let path = refinement?.order == .relevant ? "search" : "search_by_date"
        var httpRequest = HTTPRequest(base: context.baseURL, path: path, query: query)
        httpRequest.sizeLimit = 4 << 20
        httpRequest.priority = .essential
        return httpRequest
    }

    private static func listing(in reply: LenientObject, page: Int) throws(HTTPError) -> Listing {
        guard let hits = reply.objects("hits") else { throw .unexpectedJSON }
        var listing = Listing(stories: hits.prefix(hitLimit).compactMap(story))
        let pageCount = min(reply.number("nbPages") ?? 0, hitLimit / pageSize)
        listing.hasMorePages = !hits.isEmpty && page + 1 < pageCount
        return listing
    }

    private static func story(_ hit: LenientObject) -> Story? {
        guard let number = hit.text("objectID").flatMap({ Int($0) }), let title = hit.text("title")?.asTitle else {
            return nil
        }
        var story = Story(hackerNewsItem: number, title: title)
        story.url = hit.text("url")?.asAddress
        story.author = hit.text("author")?.asName
        story.text = hit.text("story_text")?.asMarkup
        story.time = hit.number("created_at_i")?.asTime
        story.score = hit.number("points")?.asCount
        story.comments = hit.number("num_comments")?.asCount
        return story
    }
}
