import NewsbellModel
import NewsbellProviderKit

/// Fetches the replies to many items at once from the search service.
package struct ReplyIndex: Sendable {
    package struct Findings: Sendable {
        /// For each reply, the item that it answers.
        package var parents: [Int: Int] = [:]
        /// The newest indexed item. The index lags, at times by many hours.
        package let indexedUpTo: Int
    }

    private static let itemsPerQuery: Int = 30
    private static let repliesPerQuery: Int = 50

    private let client: AlgoliaClient

    package init(context: ServiceContext) {
        client = AlgoliaClient(context: context, retries: .never)
    }

    /// Returns replies after item `start`. Nil if Algolia fails, rejects the undocumented filter, or has too many.
    package func replies(to items: [Int], after start: Int) async -> Findings? {
        let newest = try? await client.search(.newest, [("hitsPerPage", "1")]).stories.first
        guard let indexedUpTo = newest.flatMap({ Int($0.id.key) }), indexedUpTo > start else { return nil }

        var findings = Findings(indexedUpTo: indexedUpTo)
        for offset in stride(from: 0, to: items.count, by: Self.itemsPerQuery) {
            let parents = items[offset...].prefix(Self.itemsPerQuery)
            let filter = "(" + parents.map { "parent_id=\($0)" }.joined(separator: ",") + ")"
            let parameters = [
                ("tags", "comment"), ("numericFilters", filter), ("hitsPerPage", String(Self.repliesPerQuery)),
            ]
            guard let hits = try? await client.search(.newest, parameters).hits else { return nil }
            let newHits = hits.filter { Int($0.story.id.key) ?? 0 > start }
            let isFilterIgnored = hits.contains { !parents.contains($0.parent ?? 0) }
            guard newHits.count < Self.repliesPerQuery, !isFilterIgnored else { return nil }
            for hit in newHits {
                Int(hit.story.id.key).map { findings.parents[$0] = hit.parent }
            }
        }
        return findings
    }
}
