import Feeds

package struct NewsAPISource: FeedSource {
    /// A section is a glance at a category; `headlines:CATEGORY` has the rest.
    private static let sectionLength: Int = 10

    let client: NewsAPIClient
    let tabs: [Feed]
    let clock: any WallClock

    package func poll(_ request: PollRequest) async -> Poll {
        let preferences = request.preferences
        let queries = NewsQuery.all(for: request.feed, preferences: preferences)
        let refreshing = tabs + (request.urgency == .searched ? [] : [request.feed])
        let rivals = Set(refreshing.flatMap { NewsQuery.all(for: $0, preferences: preferences) }.map(\.name))
        let tasks = queries.map { query in Task { await client.answer(query, urgency: request.urgency, rivals: rivals) }
        }
        var answers: [NewsAPIClient.Answer] = []
        for task in tasks { answers.append(await task.value) }

        var poll = Poll(failure: answers.allSatisfy { $0.failure != nil } ? answers.first?.failure : nil)
        poll.allowance = await client.requestsLeft().map {
            Allowance(
                requestsLeft: $0,
                nextRefresh: request.urgency == .searched ? nil : answers.compactMap(\.nextRefresh).min())
        }
        let edition = Self.edition(of: request, queries: queries)
        guard answers.contains(where: { $0.body != nil }) else {
            // Another country's headlines are not this one's last good list.
            if request.validator ?? edition != edition { poll.listing = Listing(ids: []) }
            return poll
        }
        var listing =
            request.feed == .digest
            ? digest(of: answers, preferences) : Listing(stories: NewsReply.articles(in: answers.first?.body))
        // A section's first articles are no arrivals, even if they come later than the other sections'.
        listing.edition = "\(edition) \(answers.count { $0.body != nil })"
        listing.validator = edition
        if case .headlines = queries.first, listing.ids.isEmpty {
            listing.explanation = Self.explanation(country: preferences.country)
        }
        poll.listing = listing
        return poll
    }

    /// Every publisher of every country, from one request a week.
    package func publishers() async -> Result<[Publisher], Failure> {
        let answer = await client.answer(.publishers, urgency: .searched, rivals: [])
        if answer.body == nil, let failure = answer.failure { return .failure(failure) }
        return .success(NewsReply.publishers(in: answer.body))
    }

    private func digest(of answers: [NewsAPIClient.Answer], _ preferences: NewsPreferences) -> Listing {
        let oldest = Int(clock.now - preferences.recency.length)
        var stories: [Story] = []
        var sections: [FeedSection] = []
        for (category, answer) in zip(preferences.categories, answers) {
            let all = NewsReply.articles(in: answer.body)
            let recent = all.filter { $0.time ?? oldest >= oldest }
            let shown = Set(stories.map(\.id))
            let own = recent.filter { !shown.contains($0.id) }.prefix(Self.sectionLength)
            let emptiness =
                all.isEmpty
                ? Self.explanation(country: preferences.country) ?? "No headlines at the moment."
                : recent.isEmpty
                    ? "Nothing from \(preferences.recency.phrase); P widens the range." : "All shown above."
            stories += own
            sections.append(
                FeedSection(
                    title: category.rawValue, ids: own.map(\.id),
                    note: answer.failure?.sentence ?? (own.isEmpty ? emptiness : nil), hasFailed: answer.failure != nil)
            )
        }
        var listing = Listing(stories: stories)
        listing.sections = sections
        return listing
    }

    private static func edition(of request: PollRequest, queries: [NewsQuery]) -> String {
        queries.map(\.name).joined(separator: ", ") + (request.feed == .digest ? " \(request.preferences.recency)" : "")
    }

    private static func explanation(country: String) -> String? {
        guard country != "us" else { return nil }
        return "NewsAPI has top headlines only for us. For \(country), pick a publisher: press S, or run "
            + "`newsbell sources --country \(country)`."
    }
}
