import NewsbellModel

/// Writes or undoes a `ListMark`, a bounded number of rows at a time.
///
/// Starting again from the top is harmless, since rows that are done no longer match.
final class ListMarker {
    private static let rowsPerTransaction: Int = 2000

    private let mark: ListMark
    private let isUndo: Bool
    private let database: Database
    private var list: PagedList?
    private var lastRow: PagedList.Row?
    private var lastUndone: Int = 0

    /// Nil for a change that is not a mark on a list.
    init?(_ change: MarkChange, in database: Database) {
        switch change {
        case .markedList(let mark), .unmarkedList(let mark): self.mark = mark
        default: return nil
        }
        isUndo = change == .unmarkedList(mark)
        self.database = database
    }

    func works(on other: Database) -> Bool {
        database === other
    }

    func close() {
        list?.close()
    }

    /// Finds the rows for the next transaction. It only reads the library, so the rules are tried without the lock.
    func nextRows() throws -> [PagedList.Row] {
        guard !isUndo else { return try nextMarkedRows() }
        let list = try list ?? PagedList(mark.query, in: database)
        self.list = list
        try list.applyRules()
        let rows = try list.rows(
            .down, from: lastRow, limit: Self.rowsPerTransaction, in: mark.kind == .read ? .unread : .unseen)
        lastRow = rows.last
        return rows
    }

    func write(_ rows: [PagedList.Row]) throws {
        let states = StateTable(database: database)
        let numbers = rows.map(\.number).filter { isUndo || $0 <= mark.newestEntry }
        let arguments: SQLArguments = ["numbers": numbers, "time": mark.time, "batch": mark.batch]
        let chosen = "number IN (SELECT value FROM json_each(:numbers))"
        switch (mark.kind, isUndo) {
        case (.read, false):
            try states.update(
                .read, "is_read = 1, read_at = :time, read_batch = :batch",
                where: "(\(chosen) OR link IN (SELECT link FROM states WHERE \(chosen))) AND NOT is_read", arguments)
        case (.read, true):
            try states.update(.unread, StateTable.unreading, where: chosen, arguments)
        case (.seen, false):
            try states.update(.seen, "is_unseen = 0, seen_batch = :batch", where: chosen, arguments)
        case (.seen, true):
            try states.update(.seen, "is_unseen = 1, seen_batch = NULL", where: chosen, arguments)
        }
    }

    private func nextMarkedRows() throws -> [PagedList.Row] {
        let query = """
            SELECT story, number FROM states WHERE number > :after AND \(mark.kind == .read ? "read" : "seen")_batch = :batch
            ORDER BY number LIMIT \(Self.rowsPerTransaction)
            """
        let rows = try database.rows(query, ["after": lastUndone, "batch": mark.batch]) { row in
            row.storyID("story").map { PagedList.Row(id: $0, sortKey: 0, number: row.integer("number") ?? 0) }
        }
        lastUndone = rows.last?.number ?? lastUndone
        return rows
    }
}
