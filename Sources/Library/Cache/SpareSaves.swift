import NewsbellModel
import NewsbellPlatform

/// A second copy of the saved stories, in the cache's file. It is read only when the first has been lost.
struct SpareSaves {
    let database: Database

    private var stories: CachedStories { CachedStories(table: "spare_stories", database: database) }

    /// The identity of the library that this is a copy of.
    func origin() throws -> Int? {
        try database.integer("SELECT file FROM spare_origin")
    }

    /// The changes that save the stories again.
    func changes() throws -> [MarkChange] {
        try times().compactMap { id, time in
            guard var story = try stories.story(id)?.story else { return nil }
            story.text = try stories.text(of: id)
            return .saved(story, at: time)
        }
    }

    func update(from library: Database) throws {
        let identity = try ChangeLog(database: library).revision().library
        if try origin() != identity {
            try database.upsert(into: "spare_origin", ["only": 1, "file": identity])
        }
        let saves = SaveTable(database: library)
        let saved = try saves.times()
        let copied = try times()
        for id in copied.keys where saved[id] == nil {
            try database.run("DELETE FROM spare_saves WHERE story = :story", ["story": id])
            try stories.remove(id)
        }
        for (id, time) in saved where copied[id] == nil {
            guard var story = try saves.story(id) else { continue }
            story.text = try saves.text(of: id)
            try stories.write(story)
            try database.upsert(into: "spare_saves", ["story": id, "saved_at": time])
        }
    }

    private func times() throws -> [StoryID: Timestamp] {
        let saves = try database.rows("SELECT story, saved_at FROM spare_saves") { row in
            row.storyID("story").map { ($0, row.real("saved_at") ?? 0) }
        }
        return Dictionary(saves) { first, _ in first }
    }
}
