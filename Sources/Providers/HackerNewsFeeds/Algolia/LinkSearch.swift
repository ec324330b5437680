import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Finds the discussion of a link. The link's secrets are not sent.
struct LinkSearch: DiscussionFinder {
    private static let longestQuery: Int = 400

    let context: ServiceContext

    func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure> {
        let none = Failure.refused(advice: "Hacker News has no discussion of this link")
        guard let identity = WebAddress(url.withoutSecrets)?.identity else { return .failure(none) }
        let identities = [identity, WebAddress(url)?.identity ?? identity]
        do {
            for words in Self.spellings(of: identity).map(Self.words).withoutRepeats {
                // Algolia matches words, so its hits include other pages under this address.
                let same = try await stories(withLinkHaving: words).filter {
                    identities.contains($0.url.flatMap(WebAddress.init)?.identity ?? "")
                }
                let liveliest = same.max { $0.comments ?? 0 < $1.comments ?? 0 }
                if let discussion = liveliest?.discussion { return .success(discussion) }
            }
            return .failure(none)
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
