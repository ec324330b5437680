import NewsbellModel

/// Keeps the full-text index of what was read, saved or downloaded.
///
/// A write only queues a story in `unindexed`. Its texts are gathered afterwards, so that a save stays small and quick.
struct SearchIndex {
    /// An expression for the size of a row of `texts`.
    static let size: String =
        ["own", "article", "comments"].map { "coalesce(length(texts.\($0)), 0)" }.joined(separator: " + ")
    /// In Unicode scalars, for each part of a story.
    private static let longestText: Int = 200_000
    private static let storiesPerTransaction: Int = 20

    let file: LibraryFile
    let cache: Cache
    let plainText: (Markup) -> String

    /// Queues the kept stories that have this link or this id.
    static func queue(link: String? = nil, story: StoryID? = nil, in database: Database) throws {
        try database.run(
            """
            INSERT OR IGNORE INTO unindexed SELECT number FROM states JOIN items USING (number)
            WHERE (link = :link OR story = :story) AND kept_at IS NOT NULL
            """, ["link": link?.linkHash, "story": story])
    }

    /// Makes at most one transaction. Returns whether more stories may be queued.
    @discardableResult
    func indexSome() throws -> Bool {
        let rows = try file.read { database in
            let query = """
                SELECT number, story FROM unindexed LEFT JOIN states USING (number)
                ORDER BY number DESC LIMIT \(Self.storiesPerTransaction)
                """
            let finder = StoryFinder(database: database, cache: cache)
            return try database.rows(query) { ($0.value("number"), $0.storyID("story")) }.map { number, id in
                (number: number, texts: try id.flatMap { try texts(of: $0, finder: finder) })
            }
        }
        guard !rows.isEmpty else { return false }
        try file.write { database in
            for row in rows {
                try row.texts.map { try Self.write($0 + ["number": row.number], to: database) }
                try database.run("DELETE FROM unindexed WHERE number = :number", ["number": row.number])
            }
            try ChangeLog(database: database).add(.kept)
        }
        return rows.count == Self.storiesPerTransaction
    }

    private func texts(of id: StoryID, finder: StoryFinder) throws -> SQLArguments? {
        guard let story = try finder.story(id, preferringSave: true)?.story else { return nil }
        let article = try story.pageLink.flatMap(finder.article)?.article
        let comments = story.discussion != nil && !story.isComment ? try finder.discussion(id).comments : []
        let texts: [String: String?] = [
            "title": story.title,
            "source": [story.site, story.author].compactMap { $0 }.joined(separator: " "),
            "own": try finder.text(of: id).map(plainText),
            "article": article.map { [$0.title ?? "", $0.document.plainText].joined(separator: "\n") },
            "comments": comments.sorted { $0.recency < $1.recency }.map(\.text.plainText).joined(separator: " · "),
        ]
        return texts.mapValues { $0?.limited(to: Self.longestText).indexed }
    }

    /// The cache holds texts for a shorter time than the index, and a page may be cut short later. So a much shorter
    /// article or discussion does not replace the one that is indexed.
    private static func write(_ texts: SQLArguments, to database: Database) throws {
        func longer(_ column: String) -> String {
            "iif(length(:\(column)) > 0.9 * coalesce(length(\(column)), 0), :\(column), \(column))"
        }
        let values = "(:title, coalesce(:own, own), \(longer("article")), \(longer("comments")))"
        try database.run(
            """
            INSERT INTO texts SELECT number, :title, :source, :own, :article, :comments
                FROM items WHERE number = :number AND kept_at IS NOT NULL
            ON CONFLICT DO UPDATE SET (title, own, article, comments) = \(values)
                WHERE (title, own, article, comments) IS NOT \(values)
            """, texts)
        try database.run(
            "UPDATE items SET text_bytes = \(size) FROM texts WHERE texts.number = :number AND items.number = :number",
            texts)
    }
}
