import Feeds

/// Each mark is a row of its own, so that panes writing at once cannot undo each other.
extension Database {
    static let namedStories: String =
        "SELECT story FROM saved UNION SELECT story FROM recap UNION SELECT story FROM alerts WHERE NOT visited"

    /// Returns false if the store knew better, so that the caller's marks are out of date.
    func write(_ change: MarkChange) throws -> Bool {
        var isInStep = true
        switch change {
        case .arrived(let feed, let ids, let time):
            for id in ids {
                try run("INSERT OR IGNORE INTO arrivals VALUES (?, ?, ?, 0)", feed.name, id.text, time)
                isInStep = isInStep && changedRows > 0
            }
        case .seen(let feed, let ids):
            for id in ids { try run("UPDATE arrivals SET seen = 1 WHERE feed = ? AND story = ?", feed.name, id.text) }
        case .read(let id, let comments, let time):
            try run("REPLACE INTO opened VALUES (?, ?, ?)", id.text, comments, time)
        case .unread(let id): try run("DELETE FROM opened WHERE story = ?", id.text)
        case .saved(let id, let time): try run("INSERT OR IGNORE INTO saved VALUES (?, ?)", id.text, time)
        case .unsaved(let id):
            try run("DELETE FROM saved WHERE story = ?", id.text)
            fallthrough
        case .unfollowed(let id): try run("DELETE FROM follows WHERE story = ?", id.text)
        case .followed(let id, let follow):
            try run("REPLACE INTO follows VALUES (?, ?, ?)", id.text, follow.until, follow.comments)
        case .alerted(let alert): _ = try claim(alert, quietSince: alert.at - 1)
        case .visitedAlerts(let id): try run("UPDATE alerts SET visited = 1 WHERE story = ?", id.text)
        case .reachedFrontPage(let id, let entry):
            try run(
                "INSERT INTO recap VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET best_rank = min(best_rank, ?3)",
                id.text,
                entry.reachedAt, entry.bestRank)
        }
        return isInStep
    }

    func claim(_ alert: Alert, quietSince: Timestamp) throws -> Bool {
        try run(
            """
            INSERT INTO alerts VALUES (?1, ?2, ?3, ?4, 0, ?5)
            ON CONFLICT DO UPDATE SET at = ?3, new_comments = ?4, visited = 0, silent = ?5
            WHERE at <= ?6 OR (silent AND NOT visited AND NOT ?5)
            """, alert.story.text, alert.reason.rawValue, alert.at, alert.newComments, alert.isSilent, quietSince)
        return changedRows > 0
    }

    func marks() throws -> Marks {
        var marks = Marks()
        try forEachMark("SELECT story, feed FROM arrivals WHERE NOT seen") { id, row in
            if let feed = row.text(1).flatMap(Feed.init(name:)) { marks.unseen[feed, default: []].insert(id) }
        }
        try forEachMark("SELECT story, comments FROM opened") { marks.read[$0] = $1.integer(1) }
        try forEachMark("SELECT story, at FROM saved") { marks.saved[$0] = $1.real(1) }
        try forEachMark("SELECT story, until, comments FROM follows") { id, row in
            marks.follows[id] = Follow(until: row.real(1), comments: row.integer(2) ?? 0)
        }
        try forEachMark("SELECT story, reached_at, best_rank FROM recap") { id, row in
            marks.recap[id] = RecapEntry(reachedAt: row.real(1), bestRank: row.integer(2) ?? 0)
        }
        try forEachMark("SELECT * FROM alerts ORDER BY at DESC LIMIT \(Marks.alertsKept)") { id, row in
            guard let reason = row.text(1).flatMap(Alert.Reason.init) else { return }
            var alert = Alert(story: id, reason: reason, at: row.real(2))
            (alert.newComments, alert.isVisited, alert.isSilent) = (row.integer(3) ?? 0, row.flag(4), row.flag(5))
            marks.alerts.insert(alert, at: 0)
        }
        return marks
    }

    private func forEachMark(_ sql: String, _ body: (StoryID, Row) -> Void) throws {
        _ = try rows(sql) { body(StoryID(text: $0.text(0) ?? ""), $0) }
    }
}
