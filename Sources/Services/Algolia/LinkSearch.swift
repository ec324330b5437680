import NewsModel
import ServiceKit
import Text

/// Finds the discussion of a link.
struct LinkSearch: DiscussionFinder {
    let context: ServiceContext

    func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure> {
        let none = Failure.refused(advice: "Hacker News has no discussion of this link")
        guard let identity = WebAddress(url)?.identity else { return .failure(none) }
        let parameters: AlgoliaClient.Parameters = [
            ("query", Self.words(of: identity)), ("restrictSearchableAttributes", "url"), ("tags", "story"),
            ("hitsPerPage", "200"),
        ]
        do {
            let client = AlgoliaClient(context: context, retries: context.retries)
            let page = try await client.search(.best, parameters + AlgoliaClient.wholeWords)
            // The service matches words, so its hits include the pages below this one.
            let same = page.stories.filter { $0.url.flatMap(WebAddress.init)?.identity == identity }
            return same.max { $0.comments ?? 0 < $1.comments ?? 0 }?.discussion.map(Result.success) ?? .failure(none)
        } catch {
            return .failure(error)
        }
    }

    /// Some signs are the service's query syntax. A letter outside ASCII may be escaped in the submitted link, so the
    /// words end before the first.
    private static func words(of address: String) -> String {
        var start = address.prefix(400).prefix { $0.isASCII && $0 != " " }
        if start.count < address.count, let lastSlash = start.lastIndex(of: "/") {
            start = start[..<lastSlash]
        }
        return start.split { !($0.isLetter || $0.isNumber || $0 == "_") }.joined(separator: " ")
    }
}
