import NewsbellText

/// Puts into words what the repair of `newsbell.db` could not carry over.
struct DamageAccount {
    /// The tables of every version, by what they hold. The others hold nothing that the user would miss.
    private static let contents: KeyValuePairs<String, [String]> = [
        "saves": saveTables,
        "follows": ["followed_stories", "follows"],
        "read marks": ["read_stories", "opened"],
        "hidden stories": ["hidden_stories"],
        "alerts": ["story_alerts", "alerts"],
        "unseen marks": ["feed_arrivals", "arrivals"],
        "the recap": ["recap_entries", "recap"],
        "places in discussions and articles": ["visits", "article_places"],
        "offline copies": ["kept_articles", "kept_discussions"],
        "the count of requests": ["requests"],
        "stories, which may be saved ones": ["stories"],
        "stored lists and discussions": ["lists", "discussions", "replies"],
    ]
    private static let saveTables: [String] = ["saved_stories", "kept_stories", "saved"]

    private let report: FileRepair.Report
    /// How many saves the spare copy has given back.
    var spareSaveCount: Int = 0

    init(_ report: FileRepair.Report) {
        self.report = report
    }

    var touchesSaves: Bool { !report.incompleteTables.isDisjoint(with: Self.saveTables) }

    var sentence: String {
        var parts = ["the store was damaged", "it is kept as \(report.keptAs ?? "it was")"]
        let affected = Self.contents.filter { !report.incompleteTables.isDisjoint(with: $0.value) }.map(\.key)
        if affected.isEmpty {
            parts.append("nothing was lost")
        } else if affected.count >= Self.contents.count - 4 {
            parts.append("none of its saves and marks could be read")
        } else {
            parts.append("all was carried over but part of: \(affected.joined(separator: ", "))")
        }
        if spareSaveCount > 0 {
            parts.append("\(spareSaveCount.counting("save")) came back from the spare copy")
        }
        return parts.joined(separator: "; ")
    }
}
