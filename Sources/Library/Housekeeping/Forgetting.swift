import FoundationEssentials
import NewsbellModel
import NewsbellPlatform

/// What `forget` has erased.
package struct Forgotten: Sendable {
    package let storyCount: Int
    /// The names of the damaged files that earlier repairs had kept, and which held the history too.
    package let deletedFiles: [String]
}

extension Library {
    /// Erases what was read or downloaded before this time, and overwrites the room that it took.
    ///
    /// Saves stay. Entries stay read, by their hashed ids, and keep their rows while a subscription still has them.
    package func forget(before time: Timestamp, subscriptions: Set<SourceID>) async -> Result<Forgotten, Failure> {
        await attempt { session in
            session.flushEverything()
            // A file that has not been merged, or a stand-in, would keep what is to be erased.
            if let failure = session.file.failure { throw FileError(message: failure) }
            try session.file.read { try SaveTable(database: $0).storiesNeedingCopies() }.forEach(session.copyFromCache)

            let stories = try session.file.write {
                try Forgetting(database: $0, time: time, subscriptions: subscriptions).run()
            }

            session.updateSpareSaves()
            let needed = try session.file.read(LibrarySession.storiesNeededFromCache)
            try session.cache.file.use { database in
                try database.write {
                    try CacheTables(database: database).forget(before: time, stories: stories, neededStories: needed)
                }
                try database.execute(script: "VACUUM")
            }
            try session.file.use { try $0.execute(script: Forgetting.vacuuming) }
            session.viewLoader.invalidate()
            return Forgotten(
                storyCount: stories.count, deletedFiles: try Forgetting.removeDamagedFiles(in: session.file.folder))
        }
    }
}

private struct Forgetting {
    /// The library may be larger than the machine's memory, so VACUUM's copy goes to a file. Changing `temp_store`
    /// drops the temporary tables, so they are made again.
    static let vacuuming: String = "PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY;" + Schema.listTables

    let database: Database
    let time: Timestamp
    let subscriptions: Set<SourceID>

    static func removeDamagedFiles(in folder: String?) throws -> [String] {
        guard let folder else { return [] }
        let names = try FileManager.default.contentsOfDirectory(atPath: folder).filter {
            $0.hasPrefix(Library.fileName + ".damaged-")
        }
        try names.forEach { try FileManager.default.removeItem(atPath: folder + "/" + $0) }
        return names.sorted()
    }

    /// Returns the stories that have left the history and the search.
    func run() throws -> [StoryID] {
        let items = ItemTable(database: database)
        let unsaved = "FROM states AS s JOIN items USING (number) WHERE NOT \(Pruning.isSaved)"
        let stories = try database.rows("SELECT story \(unsaved) AND kept_at < :time", arguments) {
            $0.storyID("story")
        }
        let wasRead = "(kept_at < :time OR (kept_at IS NULL AND is_read AND coalesce(read_at, 0) < :time))"
        for table in ["story_alerts", "alert_commands", "feed_arrivals"] {
            try database.run("DELETE FROM \(table) WHERE story IN (SELECT story \(unsaved) AND \(wasRead))", arguments)
        }
        let departed =
            "(SELECT has_left OR \(Self.isUnsubscribed("entries.feed")) FROM entries WHERE number = s.number)"
        try items.remove(
            numbers(
                "SELECT number \(unsaved) AND \(wasRead) AND \(departed) AND (is_read OR \(Self.isUnsubscribed("s.feed")))"
            ))
        try items.stopKeeping(numbers("SELECT number \(unsaved) AND kept_at < :time"))
        try items.remove(numbers(Pruning.orphans))
        try SaveTable(database: database).removeUnsaved(before: .infinity)
        try ChangeLog(database: database).add(.everything)
        for statement in Self.statements {
            try database.run(statement, arguments)
        }
        return stories
    }

    private static func isUnsubscribed(_ feed: String) -> String {
        "\(feed) NOT IN (SELECT value FROM json_each(:subscriptions))"
    }

    private static let losesMark: String = "NOT is_entry AND is_read AND coalesce(read_at, 0) < :time"

    private static let statements: [String] = [
        "UPDATE library SET erasures = erasures + 1",
        "UPDATE states SET visited_at = NULL WHERE visited_at < :time",
        // The folder's marks stay known, so that other machines' files do not bring them back.
        """
        UPDATE folder_marks SET is_forgotten = 1, is_unwritten = place IS NOT NULL WHERE mark = 'read' AND is_set AND (
            name IN (SELECT folder_name FROM states WHERE \(losesMark))
            OR link IN (SELECT link FROM states WHERE \(losesMark) EXCEPT SELECT link FROM states WHERE is_entry))
        """,
        "CREATE TEMP TABLE forgotten AS SELECT story FROM states WHERE \(losesMark)",
        "UPDATE states SET \(StateTable.unreading) WHERE \(losesMark)",
        // Forgetting is not marking unread, and must not reach other machines.
        "DELETE FROM folder_queue WHERE mark = 'read' AND story IN forgotten", "DROP TABLE forgotten",
        "UPDATE states SET read_at = NULL, comments_read = NULL, read_batch = NULL WHERE read_at < :time",
        // For a saved story, this would still tell when it was last read.
        "UPDATE items SET kept_at = saved_at FROM saves WHERE saves.id = items.id AND kept_at < :time",
        Pruning.removingEmptyStates,
        // An address that was opened as a page was first tried as a feed.
        "DELETE FROM feeds WHERE \(isUnsubscribed("number")) AND NOT EXISTS (SELECT 1 FROM states WHERE feed = feeds.number)",
        "UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL WHERE \(isUnsubscribed("number"))",
        "DELETE FROM discussion_places WHERE visited_at < :time",
        "DELETE FROM article_places WHERE read_at < :time",
        "DELETE FROM feed_arrivals WHERE seen AND story NOT IN (SELECT story FROM recap_entries) AND arrived_at < :time",
        "DELETE FROM changes WHERE number < (SELECT max(number) FROM changes)",
        // Until its segments are merged, an index still holds the words of deleted texts.
        "INSERT INTO words (words) VALUES ('optimize')",
        "INSERT INTO title_words (title_words) VALUES ('optimize')",
    ]

    private var arguments: SQLArguments { ["time": time, "subscriptions": subscriptions.map(\.number)] }

    private func numbers(_ query: String) throws -> [Int] {
        try database.rows(query, arguments) { $0.firstInteger }
    }
}
