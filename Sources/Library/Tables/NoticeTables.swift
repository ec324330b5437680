import NewsbellModel
import NewsbellPlatform

/// Reads and writes what the reader tells the user of: alerts, follows and arrivals. These tables stay small.
struct NoticeTables {
    let database: Database

    /// Everything in `Marks` but the states, and the unseen marks of entries.
    func marks() throws -> Marks {
        var marks = Marks()
        marks.alerts = try latestAlerts().reversed()
        try database.forEachRow("SELECT story, feed FROM feed_arrivals WHERE NOT seen") { row in
            guard let id = row.storyID("story"), let feed = row.text("feed") else { return }
            marks.unseen[feed, default: []].insert(id)
        }
        try database.forEachRow("SELECT story, until, comments FROM followed_stories") { row in
            guard let id = row.storyID("story") else { return }
            marks.follows[id] = Follow(until: row.real("until") ?? 0, comments: row.integer("comments") ?? 0)
        }
        try database.forEachRow("SELECT last_key_at, previous_end FROM sitting") { row in
            marks.sitting = Sitting(lastKey: row.real("last_key_at"), previousEnd: row.real("previous_end"))
        }
        return marks
    }

    /// Records the alert, unless any process has raised the same one since `quietSince`. Returns whether it did.
    ///
    /// An alert that can ring takes over from a silent one. An alert that is dated well after this one was raised
    /// before the clock was set back, and does not hold back one that may repeat.
    @discardableResult
    func claim(_ alert: Alert, quietSince: Timestamp) throws -> Bool {
        try database.run(
            """
            INSERT INTO story_alerts (story, reason, raised_at, new_comments, visited, silent, rule)
            VALUES (:story, :reason, :time, :new_comments, 0, :silent, :rule)
            ON CONFLICT DO UPDATE SET raised_at = :time, new_comments = :new_comments, visited = 0, silent = :silent
            WHERE raised_at <= :quiet_since
                OR (:quiet_since > 0 AND raised_at > :time + 60)
                OR (silent AND NOT visited AND NOT :silent)
            """, arguments(for: alert) + ["quiet_since": quietSince])
        return database.changedRows > 0
    }

    /// Returns false if any process has already run the user's command for this alert.
    func claimCommand(for alert: Alert) throws -> Bool {
        // Only an alert of new comments repeats, and then after a quarter of an hour at the earliest.
        try database.run(
            """
            INSERT INTO alert_commands (story, reason, ran_at) VALUES (:story, :reason, :time)
            ON CONFLICT DO UPDATE SET ran_at = :time WHERE :repeats AND abs(:time - ran_at) > 600
            """, arguments(for: alert) + ["repeats": alert.reason == .comments])
        return database.changedRows > 0
    }

    private func arguments(for alert: Alert) -> SQLArguments {
        [
            "story": alert.story, "reason": alert.reason.rawValue, "time": alert.at,
            "new_comments": alert.newComments, "silent": alert.isSilent, "rule": alert.rule,
        ]
    }

    private func latestAlerts() throws -> [Alert] {
        try database.rows("SELECT * FROM story_alerts ORDER BY raised_at DESC LIMIT \(Marks.alertsKept)") { row in
            guard let id = row.storyID("story"), let reason = row.text("reason").flatMap(Alert.Reason.init) else {
                return nil
            }
            var alert = Alert(story: id, reason: reason, at: row.real("raised_at") ?? 0)
            alert.newComments = row.integer("new_comments") ?? 0
            alert.isVisited = row.flag("visited")
            alert.isSilent = row.flag("silent")
            alert.rule = row.text("rule")
            return alert
        }
    }
}
