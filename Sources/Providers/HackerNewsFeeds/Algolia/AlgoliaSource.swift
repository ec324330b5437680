import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Polls the searches and the `missed` feed.
struct AlgoliaSource: FeedSource {
    private static let pageSize: Int = 50
    /// Local filtering may leave a page with few rows, so a filtered search fetches one long page.
    private static let siftedPageSize: Int = 500
    /// More than a screenful, since read stories are dropped.
    private static let missedCount: Int = 100

    let context: ServiceContext
    /// Algolia has been known to reject a filter on points with HTTP 400.
    private let refusesScoreFilter: Locked<Bool> = Locked(false)

    func poll(_ request: PollRequest) async -> Poll {
        let client = AlgoliaClient(context: context, retries: request.urgency == .background ? .never : context.retries)
        do {
            if request.feed.kind === FeedKind.missed {
                return Poll(listing: try await missed(request, client))
            }
            return Poll(listing: try await results(request, client))
        } catch {
            return Poll(failure: error)
        }
    }

    private func missed(_ request: PollRequest, _ client: AlgoliaClient) async throws(Failure) -> Listing {
        let now = context.clock.now.wallTime
        let absenceStart = request.sitting.absenceStart(at: now).flatMap { (0..<now).contains($0) ? $0 : nil }
        let start = absenceStart ?? now - .day
        let count = min(max(request.limit ?? 0, Self.missedCount), Self.siftedPageSize)
        let page = try await client.search(
            .best,
            [
                ("tags", "(story,poll)"), ("numericFilters", "created_at_i>\(Int(start))"),
                ("hitsPerPage", String(count)),
            ])

        var listing = Listing(stories: page.stories.sortedByPoints)
        listing.edition = absenceStart.map { String(Int($0)) } ?? ""
        let hours = Int(((now - start) / .hour).rounded())
        let length = hours < 48 ? hours.counting("hour") : ((hours + 12) / 24).counting("day")
        if !listing.ids.isEmpty {
            listing.sections = [
                FeedSection(title: "The best of \(length)", ids: listing.ids, note: nil, hasFailed: false)
            ]
        }
        return listing
    }

    private func results(_ request: PollRequest, _ client: AlgoliaClient) async throws(Failure) -> Listing {
        let query = SearchQuery(request.feed.argument ?? "")
        let isForComments = request.feed.kind.searchesComments
        guard !isForComments || !query.needsLocalFilter else {
            throw .refused(advice: "Comments have no site and no score; site: and score> are for stories")
        }
        let page = try await search(query, for: request, client)
        let isByPoints = request.feed.refinement?.order == .points
        let stories = page.stories.filter(query.admits)
        var listing = Listing(stories: isByPoints ? stories.sortedByPoints : stories)
        let pageCount = min(page.pageCount, AlgoliaClient.hitLimit / Self.pageSize)
        listing.hasMorePages = !query.needsLocalFilter && !page.hits.isEmpty && request.page + 1 < pageCount

        let words = query.text.split { !$0.isLetter && !$0.isNumber }.map(String.init)
        for comment in listing.stories where isForComments {
            let text = comment.text?.plainText.cleanedLine ?? ""
            // While the user types, the service takes the last word for the start of one.
            let start = request.feed.refinement == nil ? nil : words.last?.lowercased()
            let completed = text.split { !$0.isLetter && !$0.isNumber }.filter {
                start.map($0.lowercased().hasPrefix) == true
            }
            listing.excerpts[comment.id] = Excerpt(
                of: text, around: (words + completed.map(String.init)).withoutRepeats)
        }
        return listing
    }

    private func search(_ query: SearchQuery, for request: PollRequest, _ client: AlgoliaClient) async throws(Failure)
        -> AlgoliaClient.Page
    {
        let refinement = request.feed.refinement
        let order: AlgoliaClient.Order = refinement?.order == .points ? .best : .newest
        let tags = [
            request.feed.kind.searchesComments ? "comment" : "(story,poll)", query.author.map { "author_" + $0 },
        ]
        var parameters: AlgoliaClient.Parameters = [
            ("query", query.text),
            ("tags", tags.compactMap { $0 }.joined(separator: ",")),
            ("page", String(request.page)),
            ("hitsPerPage", String(query.needsLocalFilter ? Self.siftedPageSize : Self.pageSize)),
        ]
        if refinement == nil {
            parameters += AlgoliaClient.wholeWords
        }
        let period = refinement?.period.length.map { ["created_at_i>\(Int(context.clock.now.wallTime - $0))"] } ?? []

        guard let score = query.scoreToBeat, !refusesScoreFilter.current else {
            return try await client.search(order, parameters + Self.filters(period))
        }
        do {
            return try await client.search(order, parameters + Self.filters(period + ["points>\(score)"]))
        } catch {
            guard error == .status(400) else { throw error }
            let page = try await client.search(order, parameters + Self.filters(period))
            refusesScoreFilter.withLock { $0 = true }
            return page
        }
    }

    private static func filters(_ conditions: [String]) -> AlgoliaClient.Parameters {
        conditions.isEmpty ? [] : [("numericFilters", conditions.joined(separator: ","))]
    }
}

extension [Story] {
    fileprivate var sortedByPoints: [Story] { sorted { $0.score ?? 0 > $1.score ?? 0 } }
}
