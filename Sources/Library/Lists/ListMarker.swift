import NewsbellModel

/// Writes or undoes a `ListMark`, a bounded number of rows at a time.
///
/// The rows go in the order in which they are stored, so that a transaction touches few pages. Starting again is
/// harmless, since rows that are done no longer match.
final class ListMarker {
    private static let rowsPerTransaction: Int = 2000

    private let mark: ListMark
    private let isUndo: Bool
    private let database: Database
    private var list: PagedList?
    private var lastNumber: Int = 0

    /// Nil for a change that is not a mark on a list.
    init?(_ change: MarkChange, in database: Database) {
        guard let mark = change.listMark else { return nil }
        self.mark = mark
        isUndo = change == .unmarkedList(mark)
        self.database = database
    }

    /// All the rows that a mark as read would change.
    static func rows(of mark: ListMark, in database: Database) throws -> [PagedList.Row] {
        let list = try PagedList(mark.query, in: database)
        defer { list.close() }
        try list.applyRules()
        return try list.rows(.down, from: nil, limit: .max, in: .unread).filter {
            $0.number <= mark.newestEntry && $0.sortKey < mark.before ?? .infinity
        }
    }

    func works(on other: Database) -> Bool {
        database === other
    }

    func close() {
        list?.close()
    }

    /// The numbers of the states for the next transaction. This only reads, so the rules are tried without the lock.
    func nextRows() throws -> [Int] {
        let numbers = try isUndo ? nextMarkedRows() : nextUnmarkedRows()
        lastNumber = numbers.last ?? lastNumber
        return numbers
    }

    func write(_ numbers: [Int]) throws {
        let states = StateTable(database: database)
        let arguments: SQLArguments = ["numbers": numbers, "batch": mark.batch]
        let chosen = "number IN (SELECT value FROM json_each(:numbers))"
        switch (mark.kind, isUndo) {
        case (.read, false):
            try states.markRead(numbers: numbers, at: mark.time, batch: mark.batch)
        case (.read, true):
            try states.update(.unread, StateTable.unreading, where: chosen, arguments)
        case (.seen, false):
            try states.update(.seen, "is_unseen = 0, seen_batch = :batch", where: chosen, arguments)
        case (.seen, true):
            try states.update(.seen, "is_unseen = 1, seen_batch = NULL", where: chosen, arguments)
        }
    }

    private func nextUnmarkedRows() throws -> [Int] {
        let list = try list ?? PagedList(mark.query, in: database)
        self.list = list
        try list.applyRules()
        let numbers = try list.numbers(
            after: lastNumber, limit: Self.rowsPerTransaction, before: mark.before,
            in: mark.kind == .read ? .unread : .unseen)
        return numbers.filter { $0 <= mark.newestEntry }
    }

    private func nextMarkedRows() throws -> [Int] {
        let column = mark.kind == .read ? "read_batch" : "seen_batch"
        let query =
            "SELECT number FROM states WHERE number > :after AND \(column) = :batch ORDER BY number LIMIT :limit"
        return try database.rows(query, ["after": lastNumber, "batch": mark.batch, "limit": Self.rowsPerTransaction]) {
            $0.firstInteger
        }
    }
}
