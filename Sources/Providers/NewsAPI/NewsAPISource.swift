import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Makes feeds out of the answers to one query, or to several for the digest.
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
        let rivals = refreshingFeeds.flatMap { NewsQuery.all(for: $0, preferences: preferences) }
        let tasks = NewsQuery.all(for: request.feed, preferences: preferences).map { query in
            let order = NewsAPIClient.Order(
                query: query, urgency: request.urgency, account: account, rivals: Set(rivals.map(\.name)))
            return Task(executorPreference: Worker.news) { await client.answer(order) }
        }
        var answers: [NewsAPIClient.Answer] = []
        for task in tasks {
            answers.append(await task.value)
        }
        return answers
    }

    /// Nil leaves the last good list in place.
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
            // Another country's headlines are not this one's last good list.
            let isAnotherQuestion = request.validator != nil && request.validator != question
            return isAnotherQuestion ? Listing(ids: []) : nil
        }

        var listing: Listing
        if isDigest {
            listing = Digest(preferences: preferences, now: context.clock.now.wallTime).listing(of: answers)
        } else {
            listing = Listing(stories: NewsReply.articles(in: answers.first?.body))
        }
        // A section's first articles are no arrivals, even if they come later than the other sections'.
        listing.edition = "\(question) \(answeredCount)"
        listing.validator = question
        if listing.ids.isEmpty, isDigest || request.feed.kind === FeedKind.headlines {
            listing.explanation = preferences.missingHeadlinesAdvice
        }
        return listing
    }
}
