import NewsbellModel
import NewsbellText

/// Reads and writes which story each of the server's ids stands for.
struct ServerEntryTable {
    struct Binding {
        let story: StoryID
        let signature: String
    }

    let database: Database

    func binding(of id: Int) throws -> Binding? {
        try database.rows("SELECT story, signature FROM server_entries WHERE id = :id", ["id": id]) { row in
            row.storyID("story").map { Binding(story: $0, signature: row.text("signature") ?? "") }
        }.first
    }

    func isBound(_ story: StoryID) throws -> Bool {
        try database.integer("SELECT 1 FROM server_entries WHERE story = :story", ["story": story]) != nil
    }

    func bind(_ item: ServerItem, to story: StoryID) throws {
        try database.upsert(
            into: "server_entries", ["id": item.id, "story": story, "stream": item.stream, "signature": item.signature])
    }

    /// The stories keep their marks.
    func unbind(_ ids: [Int]) throws {
        try database.run("DELETE FROM server_entries WHERE id IN (SELECT value FROM json_each(:ids))", ["ids": ids])
    }

    func queuedIDs(limit: Int) throws -> [Int] {
        try ids(
            "SELECT DISTINCT id FROM server_queue CROSS JOIN server_entries USING (story) LIMIT :limit",
            ["limit": limit])
    }

    /// A list only says which entries to look at. Since it may be partial, marks are taken from the entries themselves.
    func differences(from lists: ServerLists) throws -> [Int] {
        let unread = try ids(
            "SELECT id FROM states INDEXED BY states_unread CROSS JOIN server_entries USING (story) WHERE feed IS NOT NULL AND NOT is_read"
        )
        let saved = try ids(
            "SELECT server_entries.id FROM saves CROSS JOIN server_entries ON story = saves.id WHERE unsaved_at IS NULL"
        )
        var differing = Set(unread).symmetricDifference(lists.unread).union(Set(saved).symmetricDifference(lists.saved))
        if let all = lists.all {
            differing.formUnion(try Set(ids("SELECT id FROM server_entries")).symmetricDifference(all))
        }
        let known = try ids(
            "SELECT id FROM server_entries WHERE id IN (SELECT value FROM json_each(:ids))", ["ids": Array(differing)])
        differing.subtract(known)
        let new = [lists.unread, lists.saved, lists.all ?? []].flatMap { $0.filter(differing.contains).sorted(by: >) }
        return known + new.withoutRepeats
    }

    private func ids(_ query: String, _ arguments: SQLArguments = [:]) throws -> [Int] {
        try database.rows(query, arguments) { $0.firstInteger }
    }
}
