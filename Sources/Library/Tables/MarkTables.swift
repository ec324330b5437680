import NewsbellModel
import NewsbellPlatform

/// Reads and writes the marks. Each mark is a row of its own, so that panes writing at once cannot undo each other.
struct MarkTables {
    let database: Database

    func read() throws -> Marks {
        var marks = try readCurrent()
        try forEachMark("SELECT story, comments FROM read_stories") { id, row in
            marks.read[id] = row.integer("comments")
        }
        try forEachMark("SELECT story, saved_at FROM saved_stories") { id, row in
            marks.saved[id] = row.real("saved_at")
        }
        try forEachMark("SELECT story, until, comments FROM followed_stories") { id, row in
            marks.follows[id] = Follow(until: row.real("until"), comments: row.integer("comments") ?? 0)
        }
        // Between two prunings, the table holds more than the recap does.
        let recap = "SELECT story, reached_at, best_rank FROM recap_entries ORDER BY reached_at DESC"
        try forEachMark("\(recap) LIMIT \(Marks.recapLength)") { id, row in
            marks.recap[id] = RecapEntry(reachedAt: row.real("reached_at"), bestRank: row.integer("best_rank") ?? 0)
        }
        try forEachMark("SELECT story FROM hidden_stories") { id, _ in marks.hidden.insert(id) }
        return marks
    }

    /// The marks that are about the present, and so are few.
    func readCurrent() throws -> Marks {
        var marks = Marks()
        try forEachMark("SELECT story, feed FROM feed_arrivals WHERE NOT seen") { id, row in
            marks.unseen[row.text("feed") ?? "", default: []].insert(id)
        }
        marks.alerts = try latestAlerts().reversed()
        try database.forEachRow("SELECT last_key_at, previous_end FROM sitting") { row in
            let previousEnd = row.value("previous_end") == .null ? nil : row.real("previous_end")
            marks.sitting = Sitting(lastKey: row.real("last_key_at"), previousEnd: previousEnd)
        }
        return marks
    }

    /// Adds whether these stories are read, hidden or saved.
    func addMarks(of stories: [Story], to marks: inout Marks) throws {
        func forEachMark(_ columns: String, in table: String, of ids: [StoryID], _ body: (StoryID, Statement) -> Void)
            throws
        {
            try database.forEachRow(
                "SELECT \(columns) FROM \(table) WHERE story = :story", parameter: "story", values: ids.map(\.sqlValue)
            ) { row in
                row.storyID("story").map { body($0, row) }
            }
        }
        let ids = stories.map(\.id)
        let idsAndLinks = ids + stories.compactMap(\.linkID)
        try forEachMark("story, comments", in: "read_stories", of: idsAndLinks) {
            marks.read[$0] = $1.integer("comments")
        }
        try forEachMark("story", in: "hidden_stories", of: idsAndLinks) { id, _ in marks.hidden.insert(id) }
        try forEachMark("story, saved_at", in: "saved_stories", of: ids) { marks.saved[$0] = $1.real("saved_at") }
    }

    func readingTimes() throws -> [StoryID: Timestamp] {
        var times: [StoryID: Timestamp] = [:]
        try forEachMark("SELECT story, read_at FROM read_stories") { id, row in times[id] = row.real("read_at") }
        return times
    }

    /// Returns false if the file knew better, so that the writer's marks are out of date.
    func write(_ change: MarkChange) throws -> Bool {
        switch change {
        case .arrived(let feed, let ids, let time):
            return try addArrivals(ids, to: feed, at: time)
        case .seen(let feed, let ids):
            try setSeen(true, ids, in: feed)
        case .unseen(let feed, let ids):
            try setSeen(false, ids, in: feed)
        case .hidden(let id, let time):
            try database.run(
                "REPLACE INTO hidden_stories (story, hidden_at) VALUES (:story, :time)", ["story": id, "time": time])
        case .shownAgain(let id):
            try remove(id, from: "hidden_stories")
        case .read(let id, let comments, let time):
            try database.run(
                "REPLACE INTO read_stories (story, comments, read_at) VALUES (:story, :comments, :time)",
                ["story": id, "comments": comments, "time": time])
        case .unread(let id):
            try remove(id, from: "read_stories")
        case .saved(let id, let time):
            try database.run(
                "INSERT OR IGNORE INTO saved_stories (story, saved_at) VALUES (:story, :time)",
                ["story": id, "time": time])
            if database.changedRows > 0 {
                try CopyTables(database: database).want(id)
            }
        case .unsaved(let id):
            try remove(id, from: "saved_stories")
            try remove(id, from: "followed_stories")
        case .followed(let id, let follow):
            try database.run(
                "REPLACE INTO followed_stories (story, until, comments) VALUES (:story, :until, :comments)",
                ["story": id, "until": follow.until, "comments": follow.comments])
        case .unfollowed(let id):
            try remove(id, from: "followed_stories")
        case .countedComments(let id, let count):
            try database.run(
                "UPDATE followed_stories SET comments = :count WHERE story = :story", ["story": id, "count": count])
        case .alerted(let alert):
            // Its claim has usually written it already.
            _ = try claim(alert, quietSince: alert.at - 1)
        case .visitedAlerts(let id):
            try database.run("UPDATE story_alerts SET visited = 1 WHERE story = :story", ["story": id])
        case .pressedKey(let time):
            try database.run(
                """
                INSERT INTO sitting (only, last_key_at) VALUES (1, :time) ON CONFLICT DO UPDATE
                SET previous_end = iif(:time - last_key_at >= :gap, last_key_at, previous_end), last_key_at = :time
                """, ["time": time, "gap": Sitting.gap])
        case .reachedFrontPage(let id, let entry):
            try database.run(
                """
                INSERT INTO recap_entries (story, reached_at, best_rank) VALUES (:story, :time, :rank)
                ON CONFLICT DO UPDATE SET best_rank = min(best_rank, :rank)
                """, ["story": id, "time": entry.reachedAt, "rank": entry.bestRank])
        }
        return true
    }

    /// See `FeedStore.claim`. An alert that is dated well after this one was raised before the clock was set back,
    /// and does not hold back one that may repeat.
    func claim(_ alert: Alert, quietSince: Timestamp) throws -> Bool {
        try database.run(
            """
            INSERT INTO story_alerts (story, reason, raised_at, new_comments, visited, silent, rule)
            VALUES (:story, :reason, :time, :new_comments, 0, :silent, :rule)
            ON CONFLICT DO UPDATE SET raised_at = :time, new_comments = :new_comments, visited = 0, silent = :silent
            WHERE raised_at <= :quiet_since
                OR (:quiet_since > 0 AND raised_at > :time + 60)
                OR (silent AND NOT visited AND NOT :silent)
            """,
            [
                "story": alert.story, "reason": alert.reason.rawValue, "time": alert.at,
                "new_comments": alert.newComments, "silent": alert.isSilent, "quiet_since": quietSince,
                "rule": alert.rule,
            ])
        return database.changedRows > 0
    }

    /// Returns false if any pane or `watch` has run the user's command for this alert already.
    func claimCommand(for alert: Alert) throws -> Bool {
        // Only an alert of new comments comes again, and then after a quarter of an hour at the earliest.
        try database.run(
            """
            INSERT INTO alert_commands (story, reason, ran_at) VALUES (:story, :reason, :time)
            ON CONFLICT DO UPDATE SET ran_at = :time WHERE :repeats AND abs(:time - ran_at) > 600
            """,
            [
                "story": alert.story, "reason": alert.reason.rawValue, "time": alert.at,
                "repeats": alert.reason == .comments,
            ])
        return database.changedRows > 0
    }

    private func setSeen(_ isSeen: Bool, _ ids: [StoryID], in feed: String) throws {
        for id in ids {
            try database.run(
                "UPDATE feed_arrivals SET seen = :seen WHERE feed = :feed AND story = :story",
                ["seen": isSeen, "feed": feed, "story": id])
        }
    }

    /// Returns false if another pane had recorded any of them.
    private func addArrivals(_ ids: [StoryID], to feed: String, at time: Timestamp) throws -> Bool {
        var areAllNew = true
        for id in ids {
            try database.run(
                "INSERT OR IGNORE INTO feed_arrivals (feed, story, arrived_at) VALUES (:feed, :story, :time)",
                ["feed": feed, "story": id, "time": time])
            areAllNew = areAllNew && database.changedRows > 0
        }
        return areAllNew
    }

    private func latestAlerts() throws -> [Alert] {
        let query = """
            SELECT story, reason, raised_at, new_comments, visited, silent, rule FROM story_alerts
            ORDER BY raised_at DESC LIMIT :limit
            """
        return try database.rows(query, ["limit": Marks.alertsKept]) { row in
            guard let id = row.storyID("story"), let reason = row.text("reason").flatMap(Alert.Reason.init) else {
                return nil
            }
            var alert = Alert(story: id, reason: reason, at: row.real("raised_at"))
            alert.newComments = row.integer("new_comments") ?? 0
            alert.isVisited = row.flag("visited")
            alert.isSilent = row.flag("silent")
            alert.rule = row.text("rule")
            return alert
        }
    }

    private func remove(_ id: StoryID, from table: String) throws {
        try database.run("DELETE FROM \(table) WHERE story = :story", ["story": id])
    }

    private func forEachMark(_ sql: String, _ body: (StoryID, Statement) -> Void) throws {
        try database.forEachRow(sql) { row in
            if let id = row.storyID("story") {
                body(id, row)
            }
        }
    }
}
