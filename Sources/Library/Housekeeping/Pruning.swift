import NewsbellModel
import NewsbellPlatform

/// Drops what is past its lifetime. Saves, unread entries of subscriptions, and read and hidden marks never are.
struct Pruning {
    private static let historyLifetime: Seconds = 730 * .day
    /// For alerts, places, and the entries of a web feed that is not subscribed.
    private static let lifetime: Seconds = 180 * .day
    private static let unseenLifetime: Seconds = 30 * .day
    /// Long enough for every process to have met an arrival, and to find it seen.
    private static let seenLifetime: Seconds = 2 * .day
    private static let unsavedLifetime: Seconds = 30 * .day
    /// A save's copies are no longer tried after this time.
    private static let copyingTime: Seconds = 7 * .day
    private static let searchedBytes: Int = 400 << 20
    private static let rowsPerTransaction: Int = 500
    /// What is left over waits for the next hour, so that pruning never keeps the worker for long.
    private static let rowsPerRun: Int = 5000

    static let isSaved: String = "EXISTS (SELECT 1 FROM saves WHERE saves.id = s.story AND unsaved_at IS NULL)"

    /// The stored stories that nothing refers to.
    static let orphans: String = """
        SELECT number FROM states AS s JOIN items USING (number) WHERE s.feed IS NULL AND kept_at IS NULL AND story NOT IN (
            SELECT story FROM story_alerts WHERE NOT visited
            UNION SELECT story FROM (SELECT story FROM story_alerts ORDER BY raised_at DESC LIMIT \(Marks.alertsKept)))
        """

    static let removingEmptyStates: String = """
        DELETE FROM states AS s WHERE feed IS NULL AND NOT is_read AND hidden_at IS NULL
            AND number NOT IN (SELECT number FROM items) AND story NOT IN (SELECT id FROM saves)
            AND story NOT IN (SELECT story FROM folder_queue)
        """

    let file: LibraryFile
    let now: Timestamp
    /// The query for all subscriptions, which gives their mutes.
    let subscriptions: ListQuery?

    /// Runs once a day, whichever process gets to it.
    func run() throws {
        let last = try file.read { try $0.integer("SELECT CAST(pruned_at AS INTEGER) FROM library") }
        guard last.map({ abs(now - Timestamp($0)) >= .day }) ?? true else { return }
        try file.write(pruneSmallTables)
        var isDone = try forEachBatch(of: expiredHistory) { try ItemTable(database: $0).stopKeeping($1) }
        isDone = try forEachBatch(of: excessTexts, dropTexts) && isDone
        isDone = try forEachBatch(of: expiredItems) { try ItemTable(database: $0).remove($1) } && isDone
        guard isDone else { return }
        try file.write { database in
            try database.run(Self.removingEmptyStates)
            try database.run(
                "DELETE FROM feeds WHERE \(Self.isForsaken) AND NOT EXISTS (SELECT 1 FROM states WHERE feed = feeds.number)",
                times)
            try database.run("UPDATE library SET pruned_at = :now", times)
        }
    }

    private static let isForsaken: String =
        "max(coalesce(subscribed_at, 0), coalesce(checked_at, 0), coalesce(claimed_at, 0)) < :now - \(lifetime)"

    private var times: SQLArguments { ["now": now] }

    private func pruneSmallTables(in database: Database) throws {
        try database.run(
            "UPDATE feeds SET subscribed_at = :now WHERE number IN (SELECT value FROM json_each(:sources))",
            times + ["sources": subscriptions?.list.sources?.map(\.number) ?? []])
        try SaveTable(database: database).removeUnsaved(before: now - Self.unsavedLifetime)
        let statements = [
            "DELETE FROM feed_arrivals WHERE arrived_at < :now - iif(seen, \(Self.seenLifetime), \(Self.unseenLifetime))",
            "DELETE FROM story_alerts WHERE raised_at < :now - \(Self.lifetime)",
            "DELETE FROM alert_commands WHERE ran_at < :now - \(Self.lifetime)",
            "DELETE FROM discussion_places WHERE visited_at < :now - \(Self.lifetime)",
            "DELETE FROM article_places WHERE read_at < :now - \(Self.lifetime)",
            "DELETE FROM awaited_reads WHERE at < :now - \(Self.lifetime)",
            "DELETE FROM followed_stories WHERE until < :now",
            "DELETE FROM requests WHERE at < :now - \(Seconds.day)",
            "UPDATE saves SET needs_copies = 0 WHERE needs_copies AND saved_at < :now - \(Self.copyingTime)",
            """
            DELETE FROM recap_entries WHERE story NOT IN (
                SELECT story FROM recap_entries ORDER BY reached_at DESC LIMIT \(PageLoader.recapLength))
            """,
            // The newest change stays, since its number is the library's revision.
            "DELETE FROM changes WHERE at < :now - \(Seconds.day) AND number < (SELECT max(number) FROM changes)",
        ]
        try statements.forEach { try database.run($0, times) }
        try StateTable(database: database).update(
            .seen, "is_unseen = 0",
            where: """
                feed IS NOT NULL AND is_unseen
                AND (SELECT stored_at FROM entries WHERE number = states.number) < :now - \(Self.unseenLifetime)
                """, times)
        try ChangeLog(database: database).add(.notices)
    }

    private func expiredHistory(in database: Database) throws -> [Int] {
        try numbers(
            "SELECT number FROM items JOIN states AS s USING (number) WHERE kept_at < :now - \(Self.historyLifetime) AND NOT \(Self.isSaved)",
            in: database)
    }

    private func excessTexts(in database: Database) throws -> [Int] {
        try numbers(
            """
            SELECT number FROM (
                SELECT number, text_bytes, sum(text_bytes) OVER (ORDER BY kept_at DESC) AS total
                FROM items WHERE kept_at IS NOT NULL)
            JOIN states AS s USING (number) WHERE total > \(Self.searchedBytes) AND text_bytes > 0 AND NOT \(Self.isSaved)
            """, in: database)
    }

    /// The stories stay in the history, and can still be found by their titles.
    private func dropTexts(in database: Database, of numbers: [Int]) throws {
        let chosen = "WHERE number IN (SELECT value FROM json_each(:numbers))"
        try database.run("UPDATE texts SET own = NULL, article = NULL, comments = NULL \(chosen)", ["numbers": numbers])
        try database.run("UPDATE items SET text_bytes = 0 \(chosen)", ["numbers": numbers])
    }

    /// An entry that is in the history or saved is spared.
    private func expiredItems(in database: Database) throws -> [Int] {
        let entries = "states AS s JOIN items USING (number) WHERE kept_at IS NULL"
        var expired = try numbers(Self.orphans, in: database)
        expired += try numbers(
            "SELECT number FROM \(entries) AND s.feed IN (SELECT number FROM feeds WHERE \(Self.isForsaken))",
            in: database)
        let departed = """
            SELECT number, is_read OR hidden_at IS NOT NULL AS is_done, \(ItemTable.selection) FROM \(entries)
                AND number IN (SELECT number FROM entries WHERE has_left AND stored_at < :now - \(Self.historyLifetime))
            """
        expired += try database.rows(departed, times) { row in
            row.flag("is_done") || isMuted(StoryColumns.storyWithSource(in: row)) ? row.integer("number") : nil
        }
        return expired
    }

    private func isMuted(_ story: Story?) -> Bool {
        guard let story, let subscriptions else { return false }
        return subscriptions.mutes.match(story, in: subscriptions.feed)
    }

    private func numbers(_ query: String, in database: Database) throws -> [Int] {
        try database.rows(query, times) { $0.firstInteger }
    }

    /// Returns whether all rows were done.
    private func forEachBatch(of find: (Database) throws -> [Int], _ write: (Database, [Int]) throws -> Void) throws
        -> Bool
    {
        let numbers = try file.read(find)
        for start in stride(from: 0, to: min(numbers.count, Self.rowsPerRun), by: Self.rowsPerTransaction) {
            try file.write { database in
                try write(database, Array(numbers[start...].prefix(Self.rowsPerTransaction)))
                try ChangeLog(database: database).add(.everything)
            }
            file.yieldLock()
        }
        return numbers.count <= Self.rowsPerRun
    }
}
