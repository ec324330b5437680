import NewsbellModel

/// Finds the indexed stories that have a query's words, best first.
struct TextSearch {
    struct Hit {
        let id: StoryID
        let excerpt: Excerpt
    }

    /// The full-text tables.
    private enum Index: String {
        case everything = "words"
        case titles = "title_words"
    }

    let database: Database
    let query: TextQuery
    let limit: Int

    /// Ranking every story that has very common words would take too long, so only the latest are ranked. Each word
    /// adds to the work.
    private var mostRanked: Int { max(limit, 6000 / max(3, query.wordCount)) }

    func hits() throws -> [Hit] {
        try database.define(.passage)
        guard let cutOff = try cutOff(in: .everything) else { return try hits(in: .everything, after: nil) }
        // An older story that has the words in its title is still among the best.
        let byTitle = try hits(in: .titles, after: self.cutOff(in: .titles))
        guard byTitle.count < limit else { return byTitle }
        let taken = Set(byTitle.map(\.id))
        let others = try hits(in: .everything, after: cutOff).filter { !taken.contains($0.id) }
        return Array((byTitle + others).prefix(limit))
    }

    /// The number of the latest match that is not ranked. Nil if all are.
    private func cutOff(in index: Index) throws -> Int? {
        try database.integer(
            "SELECT rowid FROM \(index.rawValue)(:words) ORDER BY rowid DESC LIMIT 1 OFFSET :count",
            ["words": query.expression, "count": mostRanked])
    }

    private func hits(in index: Index, after cutOff: Int?) throws -> [Hit] {
        let item = "FROM items WHERE number = hit.rowid"
        return try database.rows(
            """
            SELECT (SELECT id \(item)) AS story, (SELECT title \(item)) AS title, passage(\(index.rawValue)) AS passage
            FROM \(index.rawValue)(:words) AS hit WHERE rowid > :cut_off AND rank MATCH 'bm25(10, 4, 3, 3, 1)'
            ORDER BY rank LIMIT :limit
            """, ["words": query.expression, "cut_off": cutOff ?? 0, "limit": limit]
        ) { row in
            let excerpt = Excerpt(markedPassage: row.text("passage") ?? "", title: row.text("title") ?? "")
            return row.storyID("story").map { Hit(id: $0, excerpt: excerpt) }
        }
    }
}
