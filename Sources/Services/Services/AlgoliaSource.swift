import Feeds
import HackerNews
import NewsbellHTTP

/// Hacker News search.
struct AlgoliaSource: FeedSource {
    private static let pageSize: Int = 50

    let baseURL: String
    let service: JSONService
    let clock: any WallClock

    func poll(_ request: PollRequest) async -> Poll {
        let lookup: Lookup
        switch request.feed {
        case .search(let words): lookup = Lookup(words: words, order: .newest)
        case .lookup(let given): lookup = given
        default: return Poll()
        }
        do {
            let reply = try await service.get(httpRequest(for: lookup, page: request.page)) { body in
                body.decodedJSON(as: LenientObject.self).flatMap { Self.listing(in: $0, page: request.page) }
            }
            return Poll(listing: reply?.value)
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
        guard let hits: [LenientObject] = reply["hits"] else { return nil }
        var listing = Listing(stories: hits.prefix(1000).compactMap(story))
        listing.hasMorePages = !hits.isEmpty && page + 1 < min(reply["nbPages"] ?? 0, 1000 / pageSize)
        return listing
    }

    private static func story(_ hit: LenientObject) -> Story? {
        guard let id = (hit["objectID"] as String?).flatMap({ Int($0) }), let title = (hit["title"] as String?)?.asTitle
        else { return nil }
        var story = Story(id: .item(id), title: title)
        story.url = (hit["url"] as String?)?.asAddress
        story.author = (hit["author"] as String?)?.asName
        story.text = (hit["story_text"] as String?)?.asMarkup
        story.time = (hit["created_at_i"] as Int?)?.asTime
        story.score = (hit["points"] as Int?)?.asCount
        story.comments = (hit["num_comments"] as Int?)?.asCount
        return story
    }
}
