import NewsbellModel
import NewsbellPlatform

/// Reads and writes what the user has done with each story. `StoryIdentity` gives the rule for sharing marks.
///
/// A mark is written to every state that shares it, and a new state inherits the marks of its link. Lists and counts
/// therefore read each row's own columns.
struct StateTable {
    let database: Database

    private static let stateQuery: String = {
        let twins = "SELECT 1 FROM states AS twin WHERE s.feed IS NULL AND twin.link = :link"
        return """
            SELECT s.is_read OR EXISTS (\(twins) AND twin.is_read) OR \(FolderReceiver.hasMark(.read)) AS is_read,
                s.comments_read, saved_at, best_rank,
                s.hidden_at IS NOT NULL OR (NOT :has_discussion
                    AND EXISTS (\(twins) AND twin.hidden_at IS NOT NULL AND NOT twin.has_discussion))
                    OR \(FolderReceiver.hasMark(.hidden, sharedByLinkIf: "NOT :has_discussion")) AS is_hidden
            FROM (SELECT 1) LEFT JOIN states AS s ON s.story = :story
                LEFT JOIN saves ON saves.id = :story AND unsaved_at IS NULL
                LEFT JOIN recap_entries ON recap_entries.story = :story
            """
    }()

    /// A story that has no row still has the marks of its link, and those that the sync folder has for it.
    func state(of story: StoryIdentity) throws -> StoryState {
        var state = StoryState()
        try database.forEachRow(Self.stateQuery, arguments(for: story) + ["folder_name": FolderKey.name(of: story.id)])
        { row in
            state.isRead = row.flag("is_read")
            state.commentsRead = row.integer("comments_read")
            state.isHidden = row.flag("is_hidden")
            state.savedAt = row.real("saved_at")
            state.bestRank = row.integer("best_rank")
        }
        return state
    }

    /// Adds the story's row if it has none. An entry's link is left to `EntryTable`, which knows if it is shared.
    func number(of story: StoryIdentity) throws -> Int {
        let number = try database.integer(
            """
            INSERT INTO states (story, link, has_discussion) VALUES (:story, :link, :has_discussion)
            ON CONFLICT DO UPDATE SET link = iif(is_entry, link, coalesce(:link, link)), has_discussion = :has_discussion
            RETURNING number
            """, arguments(for: story))
        try shareMarks(where: "s.number = :number", ["number": number])
        try FolderReceiver(database: database, now: Platform.unixTime).markNewStories()
        return number ?? 0
    }

    func markRead(_ story: StoryIdentity, comments: Int?, at time: Timestamp) throws {
        try change(
            .read, of: story, sharedWith: "true",
            """
            is_read = 1, is_unseen = 0, read_at = :time, read_batch = NULL,
            comments_read = iif(number = :number, :comments, comments_read)
            """, ["time": time, "comments": comments])
    }

    /// Marks these states and the others with their links. `batch` tags them, so that the marking can be undone.
    func markRead(numbers: [Int], at time: Timestamp?, batch: Int?) throws {
        let chosen = "number IN (SELECT value FROM json_each(:numbers))"
        try update(
            .read, "is_read = 1, is_unseen = 0, read_at = :time, read_batch = :batch",
            where: "(\(chosen) OR link IN (SELECT link FROM states WHERE \(chosen))) AND NOT is_read",
            ["numbers": numbers, "time": time, "batch": batch])
    }

    func markUnread(_ story: StoryIdentity) throws {
        try change(
            .unread, of: story, sharedWith: "true", Self.unreading + ", visited_at = NULL, was_marked_unread = 1")
    }

    /// A nil time shows the story again.
    func setHidden(_ story: StoryIdentity, at time: Timestamp?) throws {
        try change(
            time == nil ? .shown : .hidden, of: story, sharedWith: "NOT has_discussion AND NOT :has_discussion",
            "hidden_at = :time", ["time": time])
    }

    /// Does nothing to stories that are not entries, whose unseen marks are in `feed_arrivals`.
    func setUnseen(_ isUnseen: Bool, _ story: StoryID) throws {
        try update(
            .seen, "is_unseen = :unseen, seen_batch = NULL", where: "story = :story AND is_entry",
            ["story": story, "unseen": isUnseen])
    }

    func visit(_ number: Int, at time: Timestamp) throws {
        try update(.kept, "visited_at = :time", where: "number = :number", ["number": number, "time": time])
        try joinHistoryRows(where: "link = (SELECT link FROM states WHERE number = :number)", ["number": number])
    }

    /// Leaves one row of history for each link, at the time of its latest visit. A story with a discussion is
    /// preferred to an entry, and an entry to a bare page. Different discussions of one link all keep their rows.
    func joinHistoryRows(where condition: String = "link IS NOT NULL", _ arguments: SQLArguments = [:]) throws {
        try database.run(
            """
            UPDATE states SET visited_at = iif(place = 1, latest, NULL) FROM (
                SELECT number AS visited, max(visited_at) OVER (PARTITION BY link) AS latest, row_number() OVER (
                    PARTITION BY link ORDER BY has_discussion DESC, story LIKE 'page:%', visited_at DESC) AS place
                FROM states WHERE visited_at IS NOT NULL AND \(condition))
            WHERE number = visited AND (place = 1 OR NOT has_discussion)
            """, arguments)
    }

    /// Gives the states `s` that meet the condition the marks that others with the same link have.
    func shareMarks(where condition: String, _ arguments: SQLArguments = [:]) throws {
        let twins = "FROM states AS twin WHERE \(condition) AND twin.link = s.link"
        try database.run(
            "UPDATE states AS s SET is_read = 1, read_at = twin.read_at \(twins) AND twin.is_read AND NOT s.is_read",
            arguments)
        try database.run(
            """
            UPDATE states AS s SET hidden_at = twin.hidden_at \(twins) AND twin.hidden_at IS NOT NULL
                AND s.hidden_at IS NULL AND NOT (s.has_discussion OR twin.has_discussion)
            """, arguments)
    }

    /// Flags the entries whose link another feed had first, so that lists look for repeats only among those.
    func flagRepeats(where condition: String, _ arguments: SQLArguments = [:]) throws {
        try database.run(
            """
            UPDATE states AS s SET is_repeat = 1 WHERE \(condition) AND NOT is_repeat
                AND EXISTS (SELECT 1 FROM states WHERE link = s.link AND number < s.number AND feed != s.feed)
            """, arguments)
    }

    func shareMarksAmongAllLinks() throws {
        try shareMarks(where: "true")
        try flagRepeats(where: "true")
    }

    static let unreading: String = "is_read = 0, read_at = NULL, comments_read = NULL, read_batch = NULL"

    /// Updates states, and adds each to the change log.
    func update(_ kind: ChangeLog.Kind, _ assignments: String, where condition: String, _ arguments: SQLArguments)
        throws
    {
        try database.run(
            "INSERT INTO changes (kind, story, feed) SELECT '\(kind.rawValue)', story, feed FROM states WHERE \(condition)",
            arguments)
        try database.run("UPDATE states SET \(assignments) WHERE \(condition)", arguments)
    }

    /// Updates a story's state, and those with the same link that meet the condition `sharedWith`.
    private func change(
        _ kind: ChangeLog.Kind, of story: StoryIdentity, sharedWith: String, _ assignments: String,
        _ values: SQLArguments = [:]
    ) throws {
        try update(
            kind, assignments,
            where: "number = :number OR (link = (SELECT link FROM states WHERE number = :number) AND \(sharedWith))",
            arguments(for: story) + values + ["number": number(of: story)])
    }

    private func arguments(for story: StoryIdentity) -> SQLArguments {
        ["story": story.id, "link": story.link, "has_discussion": story.hasDiscussion]
    }
}
