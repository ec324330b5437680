import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Builds feeds from NewsAPI's replies. The digest takes several queries, and any other feed takes one.
struct NewsAPISource: FeedSource {
    private let context: ServiceContext
    private let client: NewsAPIClient

    init(context: ServiceContext) {
        self.context = context
        client = NewsAPIClient(context: context)
    }

    func poll(_ request: PollRequest) async -> Poll {
        guard let account = NewsAPIAccount(request.options) else {
            return Poll(failure: NewsAPIError.missingKey.failure)
        }
        let preferences = NewsPreferences(request.options)
        let answers = await answers(to: request, account: account, preferences: preferences)

        var poll = Poll(listing: listing(of: answers, for: request, preferences: preferences))
        if answers.allSatisfy({ $0.error != nil }) {
            poll.failure = answers.first?.error?.failure
        }
        let nextRefresh = request.urgency == .oneOff ? nil : answers.compactMap(\.nextRefresh).min()
        poll.allowance = Allowance(requestsLeft: await client.requestsLeft(of: account), nextRefresh: nextRefresh)
        return poll
    }

    private func answers(
        to request: PollRequest, account: NewsAPIAccount, preferences: NewsPreferences
    ) async -> [NewsAPIClient.Answer] {
        let refreshingFeeds = request.urgency == .oneOff ? request.tabs : request.tabs + [request.feed]
        let autoRefreshedQueries = refreshingFeeds.flatMap { NewsQuery.all(for: $0, preferences: preferences) }
        let tasks = NewsQuery.all(for: request.feed, preferences: preferences).map { query in
            let order = NewsAPIClient.Order(
                query: query, urgency: request.urgency, account: account,
                autoRefreshedQueries: Set(autoRefreshedQueries.map(\.name)))
            return Task(executorPreference: Worker.news) { await client.answer(order) }
        }
        var answers: [NewsAPIClient.Answer] = []
        for task in tasks {
            answers.append(await task.value)
        }
        return answers
    }

    /// Returns nil to keep the last good listing.
    private func listing(
        of answers: [NewsAPIClient.Answer], for request: PollRequest, preferences: NewsPreferences
    ) -> Listing? {
        let isDigest = request.feed.kind === FeedKind.digest
        var question = NewsQuery.all(for: request.feed, preferences: preferences).map(\.name).joined(separator: ", ")
        if isDigest {
            question += " \(preferences.recency)"
        }
        let answeredCount = answers.count { $0.body != nil }
        guard answeredCount > 0 else {
            // If the query has changed, say to another country, the last good listing no longer applies.
            let isAnotherQuestion = request.validator != nil && request.validator != question
            return isAnotherQuestion ? Listing(ids: []) : nil
        }

        var listing: Listing
        if isDigest {
            listing = Digest(preferences: preferences, now: context.clock.now.wallTime).listing(of: answers)
        } else {
            listing = Listing(stories: NewsReply.articles(in: answers.first?.body))
        }
        // The count starts a new edition when a section loads late, so that its articles do not count as arrivals.
        listing.edition = "\(question) \(answeredCount)"
        listing.validator = question
        if listing.ids.isEmpty, isDigest || request.feed.kind === FeedKind.headlines {
            listing.explanation = preferences.missingHeadlinesAdvice
        }
        return listing
    }
}
