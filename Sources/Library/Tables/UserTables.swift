import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// A change to `newsbell.db`.
enum UserWrite: Sendable {
    case mark(MarkChange)
    case keptStory(Story)
    case place(discussion: Int, DiscussionPlace)
    case articlePlace(url: String, ArticlePlace)
    case visit(discussion: Int, at: Timestamp, newestAtFirstVisit: Int?)
}

/// Counts the writes to one file, so that a pane can tell when another has written, and when the file has been
/// replaced by an empty or an older one.
struct Revision: Equatable {
    /// A random number, drawn when the file was made.
    let file: Int
    let number: Int

    func follows(_ earlier: Revision) -> Bool {
        file == earlier.file && number >= earlier.number
    }
}

/// Reads and writes `newsbell.db`.
struct UserTables {
    private static let markLifetime: Seconds = 180 * .day
    private static let hidingLifetime: Seconds = 730 * .day
    private static let unseenLifetime: Seconds = 30 * .day
    /// Long enough for every pane to have met the arrival, and to find it seen.
    private static let seenLifetime: Seconds = 2 * .day

    let database: Database

    func revision() throws -> Revision {
        let revisions = try database.rows("SELECT file, number FROM revision") { row in
            Revision(file: row.integer("file") ?? 0, number: row.integer("number") ?? 0)
        }
        return revisions.first ?? Revision(file: 0, number: 0)
    }

    func advanceRevision() throws {
        try database.run("UPDATE revision SET number = number + 1")
    }

    func userData() throws -> UserData {
        var data = UserData(marks: try MarkTables(database: database).read())
        for stored in try StoryRows(.kept, in: database).all() {
            data.keptStories[stored.story.id] = stored.story
        }
        return data
    }

    /// Returns false if the file knew better, so that the writer's marks are out of date.
    func write(_ writes: [UserWrite]) throws -> Bool {
        var isInStep = true
        for write in writes {
            switch write {
            case .mark(let change):
                let wasNews = try MarkTables(database: database).write(change)
                isInStep = isInStep && wasNews
            case .keptStory(let story):
                try StoryRows(.kept, in: database).write(story)
            case .place(let discussion, let place):
                try database.run(
                    """
                    INSERT INTO visits (id, visited_at, place) VALUES (:id, unixepoch(), :place)
                    ON CONFLICT DO UPDATE SET place = :place
                    """, ["id": discussion, "place": try PlaceRecord(place).json()])
            case .articlePlace(let url, let place):
                try database.run(
                    "REPLACE INTO article_places (url, block, lines_passed) VALUES (:url, :block, :lines)",
                    ["url": url, "block": place.block, "lines": place.linesPassed])
            case .visit(let discussion, let time, let newest):
                try database.run(
                    """
                    INSERT INTO visits (id, visited_at, newest_seen) VALUES (:id, :time, :newest)
                    ON CONFLICT DO UPDATE SET visited_at = :time, newest_seen = coalesce(newest_seen, :newest)
                    """, ["id": discussion, "time": time, "newest": newest])
            }
        }
        return isInStep
    }

    /// Without its content, which the cache has.
    func visit(to discussion: Int) throws -> Visit? {
        let visits = try database.rows("SELECT newest_seen, place FROM visits WHERE id = :id", ["id": discussion]) {
            row in
            var visit = Visit()
            visit.newestAtFirstVisit = row.integer("newest_seen")
            visit.place = row.text("place").flatMap(PlaceRecord.init(json:))?.place
            return visit
        }
        return visits.first
    }

    func place(inArticle url: String) throws -> ArticlePlace? {
        let places = try database.rows("SELECT block, lines_passed FROM article_places WHERE url = :url", ["url": url])
        {
            ArticlePlace(block: $0.integer("block") ?? 0, linesPassed: $0.integer("lines_passed") ?? 0)
        }
        return places.first
    }

    func requests(since start: Timestamp) throws -> [SpentRequest] {
        try database.rows("SELECT at, query, automatic FROM requests WHERE at > :start", ["start": start]) { row in
            SpentRequest(at: row.real("at"), query: row.text("query") ?? "", isAutomatic: row.flag("automatic"))
        }
    }

    func add(_ request: SpentRequest) throws {
        try database.run(
            "INSERT INTO requests (at, query, automatic) VALUES (:at, :query, :automatic)",
            ["at": request.at, "query": request.query, "automatic": request.isAutomatic])
    }

    /// Drops the marks that are long past their use. Saved stories stay.
    func prune(now: Timestamp) throws {
        let isUnsaved = "story NOT IN (SELECT story FROM saved_stories)"
        try remove(from: "feed_arrivals", where: "arrived_at < :time", now - Self.unseenLifetime)
        try remove(from: "feed_arrivals", where: "seen AND arrived_at < :time", now - Self.seenLifetime)
        try remove(from: "read_stories", where: "read_at < :time AND \(isUnsaved)", now - Self.markLifetime)
        try remove(from: "story_alerts", where: "raised_at < :time", now - Self.markLifetime)
        try remove(from: "alert_commands", where: "ran_at < :time", now - Self.markLifetime)
        try remove(from: "hidden_stories", where: "hidden_at < :time", now - Self.hidingLifetime)
        try remove(from: "visits", where: "visited_at < :time", now - Self.markLifetime)
        try remove(from: "article_places", where: "read_at < :time", now - Self.markLifetime)
        try CopyTables(database: database).prune(now: now)
        try remove(from: "followed_stories", where: "until < :time", now)
        try remove(from: "requests", where: "at < :time", now - .day)
        try database.run(
            """
            DELETE FROM recap_entries
            WHERE story NOT IN (SELECT story FROM recap_entries ORDER BY reached_at DESC LIMIT :limit)
            """, ["limit": Marks.recapLength])
        try database.run(
            """
            DELETE FROM kept_stories
            WHERE id NOT IN (SELECT story FROM saved_stories UNION SELECT story FROM story_alerts WHERE NOT visited)
                AND id NOT IN (SELECT story FROM story_alerts ORDER BY raised_at DESC LIMIT :limit)
            """, ["limit": Marks.alertsKept])
    }

    /// Removes the traces of what was read before that time, and the copies of stories that are no longer saved.
    func forget(before time: Timestamp, now: Timestamp) throws {
        try remove(from: "read_stories", where: "read_at < :time", time)
        try remove(from: "visits", where: "visited_at < :time", time)
        try remove(from: "article_places", where: "read_at < :time", time)
        try prune(now: now)
        try advanceRevision()
    }

    /// It must run outside a transaction.
    func dropRetiredTable() throws {
        let table = VersionOneUpgrade.retiredTable
        let found = try database.rows("SELECT name FROM sqlite_schema WHERE name = :name", ["name": table]) { _ in true
        }
        guard !found.isEmpty else { return }
        try database.execute(script: "DROP TABLE \(table); VACUUM")
    }

    private func remove(from table: String, where condition: String, _ time: Timestamp) throws {
        try database.run("DELETE FROM \(table) WHERE \(condition)", ["time": time])
    }
}
