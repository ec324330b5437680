import NewsbellModel
import NewsbellPlatform

/// One open list of unbounded length. Each query for rows reads a bounded part of an index.
///
/// Mutes and filters are Swift code, so the list tries them on all its rows once, and keeps the matches in a temporary
/// table. Matches and counts are renewed only for the web feeds that have changed.
final class PagedList {
    /// A row, and its place in the list's order.
    struct Row: Equatable {
        let id: StoryID
        let sortKey: Double
        let number: Int
        var isUnseen: Bool = false
    }

    enum Direction {
        case down, up
    }

    let query: ListQuery
    let database: Database
    private let sql: ListSQL
    private let number: Int
    /// The web feeds whose matches are out of date. A list that is not of entries is one part, named nil.
    private var unmatchedParts: Set<SourceID?>
    private var counter: ListCounter

    init(_ query: ListQuery, in database: Database) throws {
        self.query = query
        self.database = database
        sql = ListSQL(query: query)
        number = .random(in: 1...Int.max)
        unmatchedParts = query.list.parts
        counter = ListCounter(sql: sql, list: number, database: database)
        try database.run(
            "INSERT INTO list_sources SELECT :list, value FROM json_each(:sources)",
            ["list": number, "sources": query.list.sources?.map(\.number).sorted() ?? []])
    }

    func close() {
        try? database.run("DELETE FROM list_sources WHERE list = :list", arguments)
        try? database.run("DELETE FROM list_matches WHERE list = :list", arguments)
    }

    /// Returns whether the changes may affect this list.
    func note(_ tail: ChangeLog.Tail) -> Bool {
        var changed: Set<SourceID?> = tail.stories?.isEmpty == true ? [] : [nil]
        var edited: Set<SourceID?> = tail.kinds.isDisjoint(with: [.kept, .saved]) ? [] : [nil]
        if tail.isEverything {
            changed = query.list.parts
            edited = changed
        } else if let sources = query.list.sources {
            changed = Set(tail.sources.intersection(sources).map(Optional.init))
            edited = Set(tail.editedSources.intersection(sources).map(Optional.init))
        }
        unmatchedParts.formUnion(edited)
        counter.invalidate(changed.compactMap { $0 })
        return !changed.isEmpty || tail.isEverything
    }

    /// Until this has run, no row is muted and none passes the filter.
    func applyRules() throws {
        guard !query.mutes.isEmpty || query.filter != nil else { return }
        let isSaved = query.list == .saved
        let join = isSaved ? "" : "CROSS JOIN items USING (number)"
        for part in unmatchedParts {
            let members = part == nil ? sql.members(joining: join) : ListSQL.members(ofOneFeedJoining: join)
            let arguments = arguments + ["feed": part]
            try database.run(
                "DELETE FROM list_matches WHERE list = :list" + (part == nil ? "" : " AND feed = :feed"), arguments
            )
            let selection = isSaved ? SaveTable.selection : ItemTable.selection
            try database.forEachRow("SELECT s.number AS number, \(selection) FROM \(members)", arguments, noteMatch)
        }
        unmatchedParts = []
    }

    /// The rows beyond `start`, nearest first. With no start, they begin at an end of the list.
    func rows(_ direction: Direction, from start: Row?, limit: Int, in subset: ListSQL.Subset = .all) throws -> [Row] {
        let order = isDescending(direction) ? "DESC" : "ASC"
        let query = """
            SELECT s.story AS story, \(sql.sortKey) AS sort_key, s.number AS number, s.is_unseen AS is_unseen
            FROM \(sql.rows(subset)) AND \(isBeyond(start, direction))
            ORDER BY \(sql.sortKey) \(order), s.number \(order) LIMIT :limit
            """
        return try database.rows(query, arguments(from: start) + ["limit": limit]) { row in
            guard let id = row.storyID("story"), let number = row.integer("number") else { return nil }
            return Row(id: id, sortKey: row.real("sort_key") ?? 0, number: number, isUnseen: row.flag("is_unseen"))
        }
    }

    /// The rows' state numbers, lowest first.
    func numbers(after number: Int, limit: Int, before time: Timestamp?, in subset: ListSQL.Subset) throws -> [Int] {
        let query = """
            SELECT s.number FROM \(sql.rows(subset)) AND s.number > :after AND (:before IS NULL OR s.time < :before)
            ORDER BY s.number LIMIT :limit
            """
        return try database.rows(query, arguments + ["after": number, "limit": limit, "before": time]) {
            $0.firstInteger
        }
    }

    func count(_ direction: Direction, from start: Row?, in subset: ListSQL.Subset = .all) throws -> Int {
        let query = "SELECT count(*) FROM \(sql.rows(subset)) AND \(isBeyond(start, direction))"
        return try database.integer(query, arguments(from: start)) ?? 0
    }

    /// The place that a story has, or would have if it were shown.
    func place(of id: StoryID) throws -> Row? {
        let query = """
            SELECT \(sql.sortKey) AS sort_key, number FROM states AS s LEFT JOIN saves ON id = story WHERE story = :story
            """
        let places = try database.rows(query, ["story": id]) { row in
            row.real("sort_key").map { Row(id: id, sortKey: $0, number: row.integer("number") ?? 0) }
        }
        return places.first
    }

    /// The entries that were stored after the state with this number, oldest first, apart from backlogs and repeats.
    func arrivals(after newest: Int, limit: Int) throws -> [(id: StoryID, number: Int)] {
        let query = """
            SELECT story, number FROM entries CROSS JOIN states AS s USING (number)
            WHERE number > :newest AND NOT is_backlog AND \(ListSQL.isListed("s")) AND NOT \(sql.isRepeat)
            ORDER BY number LIMIT :limit
            """
        return try database.rows(query, arguments + ["newest": newest, "limit": limit]) { row in
            row.storyID("story").map { ($0, row.integer("number") ?? 0) }
        }
    }

    func counts() throws -> ListCounts {
        try counter.counts()
    }

    private func noteMatch(in row: Statement) throws {
        guard let story = StoryColumns.storyWithSource(in: row) else { return }
        let isMuted = query.mutes.match(story, in: query.feed)
        let passesFilter = query.filter?.matches(story, in: query.feed) == true
        guard isMuted || passesFilter else { return }
        try database.run(
            "INSERT INTO list_matches VALUES (:list, :feed, :number, :muted, :passes)",
            [
                "list": number, "feed": story.source?.number ?? 0, "number": row.value("number"), "muted": isMuted,
                "passes": passesFilter,
            ])
    }

    private var arguments: SQLArguments { ["list": number] }

    private func arguments(from start: Row?) -> SQLArguments {
        ["list": number, "sort_key": start?.sortKey, "number": start?.number]
    }

    private func isDescending(_ direction: Direction) -> Bool {
        (direction == .down) != query.isOldestFirst
    }

    private func isBeyond(_ start: Row?, _ direction: Direction) -> String {
        guard start != nil else { return "true" }
        return "(\(sql.sortKey), s.number) \(isDescending(direction) ? "<" : ">") (:sort_key, :number)"
    }
}

extension LibraryList {
    fileprivate var parts: Set<SourceID?> {
        sources.map { Set($0.map(Optional.init)) } ?? [nil]
    }
}
