import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Finds the submissions of a link to Hacker News.
struct LinkSearch: DiscussionFinder {
    private static let longestQuery: Int = 400

    let context: ServiceContext

    var site: ServiceID { .hackerNews }

    func stories(withLink url: String) async -> Result<[Story], Failure> {
        guard let identity = WebAddress(url.withoutSecrets)?.identity else { return .success([]) }
        do {
            var found: [Story] = []
            for words in Self.spellings(of: identity).map(Self.words).withoutRepeats {
                found += try await stories(withLinkHaving: words).having(link: url)
            }
            return .success(found)
        } catch {
            return .failure(error)
        }
    }

    private func stories(withLinkHaving words: String) async throws(Failure) -> [Story] {
        let parameters: AlgoliaClient.Parameters = [
            ("query", words), ("restrictSearchableAttributes", "url"), ("tags", "story"), ("hitsPerPage", "200"),
        ]
        let client = AlgoliaClient(context: context, retries: context.retries)
        return try await client.search(.best, parameters + AlgoliaClient.wholeWords).stories
    }

    /// Returns the spellings in which the link may have been submitted: as a browser copies it, as a program escapes
    /// it, and unescaped. For most links, all three are the same.
    private static func spellings(of address: String) -> [String] {
        [address.percentEncoded { $0 == " " }, address.percentEncoded { " ()',".contains($0) }, address]
    }

    /// Drops all punctuation, because some of it is Algolia's query syntax.
    private static func words(of address: String) -> String {
        var start = address.prefix(longestQuery)
        if start.count < address.count, let lastSlash = start.lastIndex(of: "/") {
            start = start[..<lastSlash]
        }
        return start.split { !($0.isLetter || $0.isNumber || $0 == "_") }.joined(separator: " ")
    }
}
