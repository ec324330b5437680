import Feeds

extension Database {
    private static let discussionBytes: Int = 7 << 20
    private static let replyBytes: Int = 3 << 20

    /// Drops content that nothing leads to any more, and marks long past their use. Saved stories stay.
    func prune(now: Timestamp) throws {
        try run("DELETE FROM lists WHERE stored_at < ?", now - 30 * .day)
        try run("DELETE FROM arrivals WHERE at < ?", now - 30 * .day)
        try run("DELETE FROM arrivals WHERE seen AND at < ?", now - 2 * .day)
        try run("DELETE FROM opened WHERE at < ? AND story NOT IN (SELECT story FROM saved)", now - 180 * .day)
        try run("DELETE FROM alerts WHERE at < ?", now - 180 * .day)
        try run("DELETE FROM visits WHERE visited_at < ?", now - 180 * .day)
        try run("DELETE FROM follows WHERE until < ?", now)
        try run("DELETE FROM requests WHERE at < ?", now - .day)
        try run(
            "DELETE FROM recap WHERE story NOT IN (SELECT story FROM recap ORDER BY reached_at DESC LIMIT ?)",
            Marks.recapLength)
        try trim("discussions", toBytes: Self.discussionBytes, of: "content", newestBy: "visited_at")
        try trim("replies", toBytes: Self.replyBytes, of: "body", newestBy: "at")

        let listed = Set(try lists().values.flatMap(\.ids))
        // A story stored moments ago may belong to a list that another pane is about to write.
        let unnamed = try rows(
            "SELECT id FROM stories WHERE stored_at < ? AND id NOT IN (\(Self.namedStories))", [now - 10 * .minute]
        ) {
            $0.text(0)
        }
        for id in unnamed where !listed.contains(StoryID(text: id)) { try run("DELETE FROM stories WHERE id = ?", id) }
    }

    private func trim(_ table: String, toBytes limit: Int, of column: String, newestBy time: String) throws {
        try run(
            """
            DELETE FROM \(table) WHERE rowid IN (SELECT row FROM (
                SELECT rowid AS row, sum(length(CAST(\(column) AS BLOB))) OVER (ORDER BY \(time) DESC) AS total FROM \(table))
            WHERE total > ?)
            """, limit)
    }
}
