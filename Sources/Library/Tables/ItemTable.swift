import NewsbellModel
import NewsbellPlatform

/// Reads and writes the library's stories and their texts: entries, the history, downloads and the subjects of alerts.
struct ItemTable {
    /// The result columns for `StoryColumns.storyWithSource`, given `items` and its `states AS s`.
    static let selection: String = {
        let body = "FROM bodies WHERE bodies.number = items.number"
        return StoryColumns.selection(
            from: "items", html: "(SELECT html \(body))", hasText: "EXISTS (SELECT 1 \(body))")
            + ", s.feed AS feed"
    }()

    private static let storyQuery: String =
        "SELECT \(selection) FROM states AS s JOIN items USING (number) WHERE story = :story"

    let database: Database

    func story(_ id: StoryID) throws -> Story? {
        try database.rows(Self.storyQuery, ["story": id], read: StoryColumns.storyWithSource).first
    }

    func text(of id: StoryID) throws -> Markup? {
        let query = "SELECT html FROM states JOIN bodies USING (number) WHERE story = :story"
        return try database.rows(query, ["story": id]) { $0.text("html").map(Markup.init(html:)) }.first
    }

    /// The discussion of the link that was read, saved or downloaded last.
    func discussion(ofLink url: String) throws -> DiscussionLink? {
        let query = """
            SELECT \(Self.selection) FROM states AS s JOIN items USING (number)
            WHERE link = :link AND discussion IS NOT NULL ORDER BY kept_at DESC LIMIT 1
            """
        return try database.rows(query, ["link": url.linkHash], read: StoryColumns.story).first?.discussion
    }

    func write(_ story: Story, as number: Int) throws {
        try database.upsert(into: "items", StoryColumns.values(of: story) + ["number": number])
        if let html = story.text?.html {
            try database.upsert(into: "bodies", ["number": number, "html": html])
        } else if story.body == .none {
            try database.run("DELETE FROM bodies WHERE number = :number", ["number": number])
        }
    }

    /// Stores a story that a mark refers to, and returns its number. A stored entry stays as its feed gave it.
    @discardableResult
    func add(_ story: Story) throws -> Int {
        let number = try StateTable(database: database).number(of: story.identity)
        if try database.integer("SELECT 1 FROM entries WHERE number = :number", ["number": number]) == nil {
            try write(story, as: number)
        }
        return number
    }

    /// Like `add`, for a story that was read, saved or downloaded, and so becomes searchable.
    @discardableResult
    func keep(_ story: Story, at time: Timestamp) throws -> Int {
        let number = try add(story)
        try database.run("UPDATE items SET kept_at = :time WHERE number = :number", ["number": number, "time": time])
        try database.run("INSERT OR IGNORE INTO unindexed VALUES (:number)", ["number": number])
        return number
    }

    /// Takes stories out of the history and the search.
    func stopKeeping(_ numbers: [Int]) throws {
        try run(
            for: numbers, "UPDATE items SET kept_at = NULL, text_bytes = 0", "UPDATE states SET visited_at = NULL",
            "DELETE FROM texts", "DELETE FROM unindexed")
    }

    /// Deletes stories. Their marks stay.
    func remove(_ numbers: [Int]) throws {
        try stopKeeping(numbers)
        try run(
            for: numbers, "DELETE FROM items", "DELETE FROM bodies", "DELETE FROM entries",
            "UPDATE states SET feed = NULL, time = NULL, is_unseen = 0")
    }

    private func run(for numbers: [Int], _ statements: String...) throws {
        for statement in statements {
            try database.run(
                statement + " WHERE number IN (SELECT value FROM json_each(:numbers))", ["numbers": numbers])
        }
    }
}
