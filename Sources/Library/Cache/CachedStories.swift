import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Reads and writes one of the cache's tables of stories: the listed ones, or the spare copies of the saves.
struct CachedStories {
    private static let selection: String = StoryColumns.selection(from: "story")

    let table: String
    let database: Database

    func story(_ id: StoryID) throws -> StoredStory? {
        try stories([id]).first
    }

    /// One statement for all ids, since most stories of a list have never been fetched.
    func stories(_ ids: [StoryID]) throws -> [StoredStory] {
        let query = """
            SELECT \(Self.selection), validator FROM json_each(:ids) CROSS JOIN \(table) AS story ON story.id = value
            """
        return try database.rows(query, ["ids": JSON(ids.map { JSON($0.qualifiedName) }).text]) { row in
            StoryColumns.story(in: row).map { StoredStory(story: $0, validator: row.text("validator")) }
        }
    }

    func text(of id: StoryID) throws -> Markup? {
        try database.rows("SELECT html FROM \(table) WHERE id = :id", ["id": id]) {
            $0.text("html").map(Markup.init(html:))
        }.first
    }

    func storingTime(of id: StoryID) throws -> Timestamp? {
        try database.rows("SELECT stored_at FROM \(table) WHERE id = :id", ["id": id]) { $0.real("stored_at") }.first
    }

    /// A story whose text is not loaded keeps the text that is stored.
    func write(_ story: Story, validator: String? = nil) throws {
        var values = StoryColumns.values(of: story) + ["validator": validator, "stored_at": Platform.unixTime]
        if story.body != .inStore {
            values.updateValue(story.text?.html, forKey: "html")
        }
        try database.upsert(into: table, values)
    }

    func remove(_ id: StoryID) throws {
        try database.run("DELETE FROM \(table) WHERE id = :id", ["id": id])
    }
}
