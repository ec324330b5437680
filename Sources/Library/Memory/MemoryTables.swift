import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Reads and writes `memory.db`.
struct MemoryTables {
    /// The columns of `texts` that are filled apart from the story.
    enum Part: String {
        case article, comments
    }

    private static let lifetime: Seconds = 730 * .day
    private static let largestFile: Int = 400 << 20
    /// In Unicode scalars, for each part of a story.
    private static let longestText: Int = 200_000

    let database: Database

    var stories: StoryRows { StoryRows(.cached, in: database) }

    /// Whether what was read before there was a memory has been added.
    func hasEarlierReading() throws -> Bool {
        try !database.rows("SELECT only FROM earlier_reading") { _ in true }.isEmpty
    }

    func noteEarlierReading() throws {
        try database.run("INSERT OR IGNORE INTO earlier_reading (only) VALUES (1)")
    }

    /// With `isRead` false, a story that is in the history stays there.
    func add(_ story: Story, ownText: String?, at time: Timestamp, isRead: Bool) throws {
        try stories.write(story)
        try database.run(
            """
            INSERT INTO entries (story, url, discussion, read_at, kept_at) VALUES (:story, :url, :discussion, :read, :time)
            ON CONFLICT DO UPDATE SET url = :url, read_at = coalesce(:read, read_at), kept_at = :time
            """,
            [
                "story": story.id, "url": story.pageLink?.url,
                "discussion": story.isComment ? nil : story.discussion?.id,
                "read": isRead ? time : nil, "time": time,
            ])
        try database.run(
            """
            INSERT INTO texts (number, title, source, own) SELECT number, :title, :source, :own FROM entries WHERE story = :story
            ON CONFLICT DO UPDATE SET title = :title, own = coalesce(:own, own)
            WHERE title != :title OR own IS NOT coalesce(:own, own)
            """,
            [
                "story": story.id, "title": Self.indexed(story.title), "own": ownText.map(Self.indexed),
                "source": [story.site, story.author].compactMap { $0 }.joined(separator: " "),
            ])
    }

    func entries(withLink url: String) throws -> [StoryID] {
        try database.rows("SELECT story FROM entries WHERE url = :url", ["url": url]) { $0.storyID("story") }
    }

    func entries(withDiscussion id: Int) throws -> [StoryID] {
        try database.rows("SELECT story FROM entries WHERE discussion = :id", ["id": id]) { $0.storyID("story") }
    }

    /// Latest first.
    func discussedStories(at address: WebAddress) throws -> [Story] {
        let query = """
            SELECT story, url FROM entries WHERE discussion IS NOT NULL AND instr(lower(url), :site) ORDER BY kept_at DESC
            """
        let ids = try database.rows(query, ["site": address.site]) { row in
            row.text("url").flatMap(WebAddress.init)?.identity == address.identity ? row.storyID("story") : nil
        }
        return try stories.stories(ids).map(\.story)
    }

    /// A much shorter text is that of a thread that has not loaded, or of a page that is now cut short. The earlier one stays.
    func write(_ text: String, as part: Part, of story: StoryID) throws {
        try database.run(
            """
            UPDATE texts SET \(part.rawValue) = :text
            WHERE number = (SELECT number FROM entries WHERE story = :story) AND \(part.rawValue) IS NOT :text
                AND length(:text) > 0.9 * coalesce(length(\(part.rawValue)), 0)
            """, ["story": story, "text": Self.indexed(text)])
    }

    func removeFromHistory(_ story: StoryID) throws {
        try database.run("UPDATE entries SET read_at = NULL WHERE story = :story", ["story": story])
    }

    func history(limit: Int) throws -> [Story] {
        let query = "SELECT story FROM entries WHERE read_at IS NOT NULL ORDER BY read_at DESC LIMIT :limit"
        return try stories.stories(database.rows(query, ["limit": limit]) { $0.storyID("story") }).map(\.story)
    }

    /// Drops what is too old, and then the oldest of the rest while the file is too large.
    func prune(now: Timestamp, sparing saved: Set<StoryID>) throws {
        try remove(keptBefore: now - Self.lifetime, sparing: saved)
        guard try usedBytes() > Self.largestFile else { return }
        let oldestFirst = try database.rows("SELECT story FROM entries ORDER BY kept_at") { $0.storyID("story") }
        for story in oldestFirst where !saved.contains(story) {
            try remove(story)
            guard try usedBytes() > Self.largestFile else { return }
        }
    }

    /// Returns how many stories have gone.
    func forget(before time: Timestamp, sparing saved: Set<StoryID>) throws -> Int {
        let count = try remove(keptBefore: time, sparing: saved)
        try database.run("UPDATE entries SET read_at = NULL WHERE read_at < :time", ["time": time])
        // Until its parts are merged, an index still holds the words of what was removed.
        try database.run("INSERT INTO words (words) VALUES ('optimize')")
        try database.run("INSERT INTO title_words (title_words) VALUES ('optimize')")
        return count
    }

    @discardableResult
    private func remove(keptBefore time: Timestamp, sparing saved: Set<StoryID>) throws -> Int {
        let old = try database.rows("SELECT story FROM entries WHERE kept_at < :time", ["time": time]) {
            $0.storyID("story")
        }
        let unsaved = old.filter { !saved.contains($0) }
        try unsaved.forEach(remove)
        return unsaved.count
    }

    private func remove(_ story: StoryID) throws {
        try database.run(
            "DELETE FROM texts WHERE number IN (SELECT number FROM entries WHERE story = :story)", ["story": story])
        try database.run("DELETE FROM entries WHERE story = :story", ["story": story])
        try stories.remove(story)
    }

    private func usedBytes() throws -> Int {
        try (database.pragma("page_count") - database.pragma("freelist_count")) * database.pragma("page_size")
    }

    private static func indexed(_ text: String) -> String {
        text.limited(to: longestText).indexed
    }
}
