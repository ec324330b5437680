extension Schema {
    /// Rebuilds the rows that other tables can vouch for, and drops those that have lost a part.
    static func mendLibrary(_ database: Database, incompleteTables: Set<String>) throws {
        guard try database.hasTable("states") else { return }
        try database.execute(
            script: """
                INSERT OR IGNORE INTO states (number, story, link, has_discussion, is_entry, feed, time, visited_at)
                    SELECT number, id, link, discussion IS NOT NULL, feed IS NOT NULL, feed, time, kept_at
                    FROM items LEFT JOIN entries USING (number);
                DELETE FROM entries WHERE number NOT IN (SELECT number FROM items);
                UPDATE states SET feed = NULL WHERE feed IS NOT NULL AND number NOT IN (SELECT number FROM entries);
                DELETE FROM bodies WHERE number NOT IN (SELECT number FROM items);
                DELETE FROM texts WHERE number NOT IN (SELECT number FROM items);
                INSERT OR IGNORE INTO states (story, has_discussion) SELECT id, discussion IS NOT NULL FROM saves;
                INSERT OR IGNORE INTO unindexed
                    SELECT number FROM items WHERE kept_at IS NOT NULL AND number NOT IN (SELECT number FROM texts);
                DELETE FROM entry_counts;
                INSERT INTO entry_counts SELECT feed, count(*), sum(NOT is_read) FROM states WHERE feed IS NOT NULL GROUP BY feed;
                """)
        if !incompleteTables.isEmpty {
            try database.execute(script: mendingSync)
        }
        guard !incompleteTables.isDisjoint(with: ["states", "items", "entries", "bodies"]) else { return }
        // A server that is sent the old validators would never send the lost entries again.
        try database.execute(
            script: """
                UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, checked_at = NULL, loaded = NULL;
                UPDATE entries SET content_hash = '' WHERE number NOT IN (SELECT rowid FROM bodies);
                """)
    }
}

/// Says what the repair of `newsbell.db` could not carry over.
struct DamageReport {
    /// The tables of every version, by what they hold. The other tables hold nothing that the user would miss.
    private static let contents: KeyValuePairs<String, [String]> = [
        "saves": ["saves", "saved_stories", "kept_stories", "saved", "stories"],
        "follows": ["followed_stories", "follows"],
        "read marks": ["states", "read_stories", "opened"],
        "hidden stories": ["states", "hidden_stories"],
        "entries and the history": ["items", "entries", "bodies", "texts"],
        "alerts": ["story_alerts", "alerts"],
        "unseen marks": ["feed_arrivals", "arrivals"],
        "the recap": ["recap_entries", "recap"],
        "places in discussions and articles": ["discussion_places", "article_places", "visits"],
        "offline copies": ["saved_articles", "saved_discussions", "kept_articles", "kept_discussions"],
        "the count of requests": ["requests"],
        "stored lists and discussions": ["lists", "discussions", "replies"],
    ]

    private let keptAs: String?
    private let affected: [String]

    init(_ report: FileRepair.Report) {
        keptAs = report.keptAs
        affected = Self.contents.filter { !report.incompleteTables.isDisjoint(with: $0.value) }.map(\.key)
    }

    var isAnyLost: Bool { !affected.isEmpty }

    var sentence: String {
        let outcome =
            switch affected.count {
            case 0: "nothing was lost"
            case (Self.contents.count - 2)...: "none of its saves and marks could be read"
            default: "all was carried over but part of: " + affected.joined(separator: ", ")
            }
        return "the library was damaged; it is kept as \(keptAs ?? "it was"); \(outcome)"
    }
}
