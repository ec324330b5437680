import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// One section for each preferred category, with no article twice.
struct Digest {
    /// A section is only a sample of its category. The feed `headlines:CATEGORY` has the rest.
    private static let sectionLength: Int = 10

    let preferences: NewsPreferences
    let now: Timestamp

    /// - Parameter answers: One for each category, in order.
    /// - Returns: The articles and their sections.
    func listing(of answers: [NewsAPIClient.Answer]) -> Listing {
        var stories: [Story] = []
        var sections: [FeedSection] = []
        for (category, answer) in zip(preferences.categories, answers) {
            let articles = NewsReply.articles(in: answer.body)
            let shownAbove = Set(stories.map(\.id))
            let own = articles.filter { isRecent($0) && !shownAbove.contains($0.id) }.prefix(Self.sectionLength)
            stories += own

            var note: Message?
            if let error = answer.error {
                note = "\(error.failure.sentence)"
            } else if own.isEmpty {
                note = reasonForShowingNone(of: articles)
            }
            sections.append(
                FeedSection(title: category.rawValue, ids: own.map(\.id), note: note, hasFailed: answer.error != nil))
        }
        var listing = Listing(stories: stories)
        listing.sections = sections
        return listing
    }

    private func isRecent(_ article: Story) -> Bool {
        guard let time = article.time else { return true }
        return Timestamp(time) >= (now - preferences.recency.length).rounded(.down)
    }

    private func reasonForShowingNone(of articles: [Story]) -> Message {
        if articles.isEmpty {
            return preferences.missingHeadlinesAdvice ?? "No headlines at the moment."
        }
        if articles.contains(where: isRecent) {
            return "All shown above."
        }
        let cause = preferences.recency == .today ? ", as NewsAPI's free plan delays articles by a day" : ""
        return "Nothing from \(preferences.recency.phrase)\(cause); \(keyOf: .preferences) widens the range."
    }
}

extension NewsPreferences {
    /// An explanation for empty headlines outside the US, where NewsAPI has none. Nil for the US.
    var missingHeadlinesAdvice: Message? {
        guard country != "us" else { return nil }
        return """
            NewsAPI has top headlines only for us. For \(country), pick a publisher: press \(keyOf: .sources), or run \
            `newsbell sources --country \(country)`.
            """
    }
}
