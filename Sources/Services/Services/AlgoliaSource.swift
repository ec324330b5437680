import Feeds
import HackerNews
import NewsbellHTTP

/// Hacker News search.
struct AlgoliaSource: FeedSource {
    private static let pageSize: Int = 50

    let baseURL: String
    let service: JSONClient
    let clock: any WallClock

    func poll(_ request: PollRequest) async -> Poll {
        let lookup: Lookup
        switch request.feed {
        case .search(let words): lookup = Lookup(words: words, order: .newest)
        case .lookup(let given): lookup = given
        default: return Poll()
        }
        do {
            let reply = try await service.get(httpRequest(for: lookup, page: request.page)) { body throws(HTTPError) in
                guard let listing = Self.listing(in: try body.decodeJSON(as: LenientObject.self), page: request.page)
                else { throw .unexpectedJSON }
                return listing
            }
            return Poll(listing: reply.value)
        } catch {
            return Poll(failure: Failure(error))
        }
    }

    private func httpRequest(for lookup: Lookup, page: Int) -> HTTPRequest {
        var query = [
            ("query", lookup.words), ("tags", "(story,poll)"), ("page", String(page)),
            ("hitsPerPage", String(Self.pageSize)),
        ]
        if let length = lookup.period.length {
            query.append(("numericFilters", "created_at_i>\(Int(clock.now - length))"))
        }
        var request = HTTPRequest(
            base: baseURL, path: lookup.order == .newest ? "search_by_date" : "search", query: query)
        request.sizeLimit = 4 << 20
        return request
    }

    private static func listing(in reply: LenientObject, page: Int) -> Listing? {
        guard let hits: [LenientObject] = reply.objects("hits") else { return nil }
        var listing = Listing(stories: hits.prefix(1000).compactMap(story))
        listing.hasMorePages = !hits.isEmpty && page + 1 < min(reply.number("nbPages") ?? 0, 1000 / pageSize)
        return listing
    }

    private static func story(_ hit: LenientObject) -> Story? {
        guard let id = hit.text("objectID").flatMap({ Int($0) }), let title = hit.text("title")?.asTitle
        else { return nil }
        var story = Story(id: .item(id), title: title)
        story.url = hit.text("url")?.asAddress
        story.author = hit.text("author")?.asName
        story.text = hit.text("story_text")?.asMarkup
        story.time = hit.number("created_at_i")?.asTime
        story.score = hit.number("points")?.asCount
        story.comments = hit.number("num_comments")?.asCount
        return story
    }
}
