import NewsbellModel
import NewsbellPlatform

/// A second copy of the saves, in the cache's file. It is read only when the first has been lost.
struct SpareSaves {
    let database: Database

    func read() throws -> UserData {
        var data = UserData()
        data.marks.saved = try times()
        for stored in try StoryRows(.spare, in: database).all() {
            data.keptStories[stored.story.id] = stored.story
        }
        return data
    }

    /// The `Revision.file` of the file that it is a copy of.
    func origin() throws -> Int? {
        try database.rows("SELECT file FROM spare_origin") { $0.integer("file") }.first
    }

    func update(to data: UserData, from revision: Revision) throws {
        if try origin() != revision.file {
            try database.run("REPLACE INTO spare_origin (only, file) VALUES (1, :file)", ["file": revision.file])
        }
        let copied = try times()
        let stories = StoryRows(.spare, in: database)
        for id in copied.keys where data.marks.saved[id] == nil {
            try database.run("DELETE FROM spare_saves WHERE story = :story", ["story": id])
            try stories.remove(id)
        }
        for (id, time) in data.marks.saved where copied[id] == nil {
            try database.run(
                "REPLACE INTO spare_saves (story, saved_at) VALUES (:story, :time)", ["story": id, "time": time])
            if let story = data.keptStories[id] {
                try stories.write(story)
            }
        }
    }

    private func times() throws -> [StoryID: Timestamp] {
        var times: [StoryID: Timestamp] = [:]
        try database.forEachRow("SELECT story, saved_at FROM spare_saves") { row in
            if let id = row.storyID("story") {
                times[id] = row.real("saved_at")
            }
        }
        return times
    }
}
