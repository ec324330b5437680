import CSQLite
import SystemCalls

struct DatabaseError: Error {
    let code: Int32
    let message: String

    var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
}

enum SQLValue {
    case integer(Int)
    case real(Double)
    case text(String)
    case null
}

protocol SQLBindable {
    var sqlValue: SQLValue { get }
}

extension Int: SQLBindable { var sqlValue: SQLValue { .integer(self) } }
extension Bool: SQLBindable { var sqlValue: SQLValue { .integer(self ? 1 : 0) } }
extension Double: SQLBindable { var sqlValue: SQLValue { .real(self) } }
extension String: SQLBindable { var sqlValue: SQLValue { .text(self) } }

/// One SQLite connection.
final class Database {
    struct Row {
        fileprivate let statement: OpaquePointer?

        func integer(_ column: Int32) -> Int? {
            sqlite3_column_type(statement, column) == SQLITE_NULL ? nil : Int(sqlite3_column_int64(statement, column))
        }

        func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
        func flag(_ column: Int32) -> Bool { integer(column) == 1 }
        func text(_ column: Int32) -> String? { sqlite3_column_text(statement, column).map { String(cString: $0) } }
    }

    private static let lockPatienceMilliseconds: Int32 = 5000

    private var connection: OpaquePointer?
    private var statements: [String: OpaquePointer] = [:]

    init(path: String, flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) throws {
        try check(sqlite3_open_v2(path, &connection, flags, nil))
        sqlite3_busy_timeout(connection, Self.lockPatienceMilliseconds)
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close(connection)
    }

    var changedRows: Int { Int(sqlite3_changes(connection)) }

    func execute(script: String) throws {
        try check(sqlite3_exec(connection, script, nil, nil, nil))
    }

    func run(_ sql: String, _ arguments: (any SQLBindable)?...) throws {
        _ = try rows(sql, arguments) { _ in () }
    }

    /// Rows for which `read` gives nil are left out.
    func rows<Value>(_ sql: String, _ arguments: [(any SQLBindable)?] = [], read: (Row) -> Value?) throws -> [Value] {
        let statement = try prepared(sql)
        defer { sqlite3_reset(statement) }
        for (index, argument) in zip(Int32(1)..., arguments) {
            switch argument?.sqlValue ?? .null {
            case .integer(let value): sqlite3_bind_int64(statement, index, Int64(value))
            case .real(let value): sqlite3_bind_double(statement, index, value)
            case .text(let value): bind_copied_text(statement, index, value, Int32(clamping: value.utf8.count))
            case .null: sqlite3_bind_null(statement, index)
            }
        }
        var values: [Value] = []
        while true {
            let code = sqlite3_step(statement)
            if code == SQLITE_DONE { return values }
            if code != SQLITE_ROW { try check(code) }
            if let value = read(Row(statement: statement)) { values.append(value) }
        }
    }

    func pragma(_ name: String) throws -> Int {
        try rows("PRAGMA \(name)") { $0.integer(0) }.first ?? 0
    }

    /// A writing transaction takes the lock first, since one that has to upgrade cannot wait for it.
    func transaction<Value>(writing: Bool = true, _ body: () throws -> Value) throws -> Value {
        try run(writing ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let value = try body()
            try run("COMMIT")
            return value
        } catch {
            try? run("ROLLBACK")
            throw error
        }
    }

    /// Lets panes read while another writes. SQLite does not wait for the lock that this one switch needs.
    func useWriteAheadLog() throws {
        for _ in 0..<200 {
            guard sqlite3_exec(connection, "PRAGMA journal_mode = WAL", nil, nil, nil) == SQLITE_BUSY else { break }
            usleep(10_000)
        }
        try execute(
            script: "PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 1048576; PRAGMA cache_size = -200")
    }

    private func prepared(_ sql: String) throws -> OpaquePointer? {
        if let statement = statements[sql] { return statement }
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(connection, sql, -1, &statement, nil))
        statements[sql] = statement
        return statement
    }

    private func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        throw DatabaseError(code: code, message: String(cString: sqlite3_errmsg(connection)))
    }
}
