import NewsbellModel

/// Counts the rows of a paged list.
///
/// A list of entries starts from each web feed's stored totals, and reads only the entries that are hidden, repeated or
/// matched by a rule. A web feed is counted again only after it has changed.
struct ListCounter {
    /// The counts of some entries, of which `total` and `totalUnread` include those that have no row.
    private struct Tally {
        var total: Int = 0
        var totalUnread: Int = 0
        var rows: Int = 0
        var unread: Int = 0
        var hidden: Int = 0
        var muted: Int = 0
        /// Includes the repeats.
        var ownUnread: Int = 0
        var unreadRepeats: [Set<SourceID>] = []
    }

    private let sql: ListSQL
    private let list: Int
    private let database: Database
    private var tallies: [SourceID: Tally] = [:]
    private var staleSources: Set<SourceID>

    init(sql: ListSQL, list: Int, database: Database) {
        self.sql = sql
        self.list = list
        self.database = database
        staleSources = sql.query.list.sources ?? []
    }

    mutating func invalidate(_ sources: [SourceID]) {
        staleSources.formUnion(sources)
    }

    mutating func counts() throws -> ListCounts {
        var counts = ListCounts()
        let parts: [Tally]
        if sql.query.list.sources == nil {
            parts = Array(try tallies(from: sql.members(), ["list": list]).values)
        } else {
            try renewStaleSources()
            parts = Array(tallies.values)
            counts.unreadBySource = tallies.mapValues(\.ownUnread)
            counts.unreadRepeats = tallies.compactMapValues { $0.unreadRepeats.isEmpty ? nil : $0.unreadRepeats }
        }
        for tally in parts {
            counts.rows += tally.rows
            counts.unread += tally.unread
            counts.hidden += tally.hidden
            counts.muted += tally.muted
        }
        return counts
    }

    private mutating func renewStaleSources() throws {
        let arguments: SQLArguments = ["list": list, "feeds": staleSources.map(\.number)]
        let isStale = "feed IN (SELECT value FROM json_each(:feeds))"
        let exceptions = try tallies(
            from: """
                states AS s WHERE number IN (
                    SELECT number FROM states INDEXED BY states_left_out WHERE \(isStale) AND (hidden_at IS NOT NULL OR is_repeat)
                    UNION SELECT number FROM list_matches WHERE list = :list AND \(isStale))
                """, arguments)
        try database.forEachRow("SELECT * FROM entry_counts WHERE \(isStale)", arguments) { row in
            let source = SourceID(number: row.integer("feed") ?? 0)
            var tally = exceptions[source] ?? Tally()
            let unread = (row.integer("unread") ?? 0) - tally.totalUnread
            addOrdinaryEntries(unread: unread, read: (row.integer("total") ?? 0) - tally.total - unread, to: &tally)
            tallies[source] = tally
        }
        let repeats = """
            SELECT feed, (SELECT group_concat(feed, char(10)) FROM states WHERE link = s.link AND number < s.number) AS twins
            FROM states AS s INDEXED BY states_left_out
            WHERE \(isStale) AND (hidden_at IS NOT NULL OR is_repeat) AND NOT (is_read OR \(sql.isHidden) OR \(sql.isMuted))
            """
        try database.forEachRow(repeats, arguments) { row in
            let twins = Set(row.lines("twins").compactMap { Int($0).map(SourceID.init(number:)) })
            tallies[SourceID(number: row.integer("feed") ?? 0)]?.unreadRepeats.append(twins)
        }
        staleSources = []
    }

    /// An entry that passes the filter is among the exceptions, so with a filter an ordinary one has no row.
    private func addOrdinaryEntries(unread: Int, read: Int, to tally: inout Tally) {
        tally.ownUnread += unread
        tally.hidden += sql.query.hidesRead ? read : 0
        guard sql.query.filter == nil else { return }
        tally.unread += unread
        tally.rows += unread + (sql.hidesRead ? 0 : read)
    }

    private func tallies(from members: String, _ arguments: SQLArguments) throws -> [SourceID: Tally] {
        let isHidden = "(\(sql.isHidden) OR (\(sql.isHiddenAsRead) AND NOT \(sql.isMuted)))"
        let query = """
            SELECT s.feed AS feed, count(*) AS total, sum(NOT s.is_read) AS total_unread, sum(\(sql.isShown)) AS rows,
                sum(NOT s.is_read AND \(sql.isShown)) AS unread, sum(\(isHidden) AND NOT \(sql.isRepeat)) AS hidden,
                sum(\(sql.isMuted) AND NOT \(sql.isHidden) AND NOT \(sql.isRepeat)) AS muted,
                sum(NOT s.is_read AND NOT \(sql.isHidden) AND NOT \(sql.isMuted)) AS own_unread
            FROM \(members) GROUP BY s.feed
            """
        var tallies: [SourceID: Tally] = [:]
        try database.forEachRow(query, arguments) { row in
            func count(_ column: String) -> Int { row.integer(column) ?? 0 }
            tallies[SourceID(number: count("feed"))] = Tally(
                total: count("total"), totalUnread: count("total_unread"), rows: count("rows"), unread: count("unread"),
                hidden: count("hidden"), muted: count("muted"), ownUnread: count("own_unread"))
        }
        return tallies
    }
}
