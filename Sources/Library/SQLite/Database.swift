import CSQLite

/// One SQLite connection.
final class Database {
    private static let lockPatienceMilliseconds: Int32 = 2000

    private var connection: OpaquePointer?
    private var statements: [String: Statement] = [:]
    private var functions: [FullTextFunction] = []

    init(path: String, flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) throws {
        try check(sqlite3_open_v2(path, &connection, flags, nil))
        sqlite3_busy_timeout(connection, Self.lockPatienceMilliseconds)
    }

    deinit {
        statements = [:]
        sqlite3_close(connection)
    }

    static func inMemory() throws -> Database {
        try Database(path: ":memory:")
    }

    /// How many rows the last statement changed.
    var changedRows: Int { Int(sqlite3_changes(connection)) }

    func execute(script: String) throws {
        try check(sqlite3_exec(connection, script, nil, nil, nil))
    }

    /// Defining a function again does nothing.
    func define(_ function: FullTextFunction) throws {
        guard !functions.contains(where: { $0 === function }) else { return }
        try check(function.register(in: connection))
        functions.append(function)
    }

    func stopWaitingForLocks() {
        sqlite3_busy_timeout(connection, 0)
    }

    /// For a change that can be left for another time if another pane is in the way.
    func executeWithoutWaiting(script: String) throws {
        stopWaitingForLocks()
        defer { sqlite3_busy_timeout(connection, Self.lockPatienceMilliseconds) }
        try execute(script: script)
    }

    func run(_ sql: String, _ arguments: SQLArguments = [:]) throws {
        try forEachRow(sql, arguments) { _ in }
    }

    func run(_ sql: String, values: [String: SQLValue]) throws {
        let statement = try prepared(sql)
        for (name, value) in values {
            statement.bind(value, to: name)
        }
        try step(through: statement) { _ in }
    }

    func forEachRow(_ sql: String, _ arguments: SQLArguments = [:], _ body: (Statement) throws -> Void) throws {
        let statement = try prepared(sql)
        for (name, argument) in arguments {
            statement.bind(argument?.sqlValue ?? .null, to: name)
        }
        try step(through: statement, body)
    }

    /// Runs a statement that has one parameter, once for each value.
    func forEachRow(_ sql: String, parameter: String, values: [SQLValue], _ body: (Statement) -> Void) throws {
        let statement = try prepared(sql)
        for value in values {
            statement.bind(value, to: parameter)
            try step(through: statement, body)
        }
    }

    /// Rows for which `read` gives nil are left out.
    func rows<Value>(_ sql: String, _ arguments: SQLArguments = [:], read: (Statement) -> Value?) throws -> [Value] {
        var values: [Value] = []
        try forEachRow(sql, arguments) { row in
            if let value = read(row) {
                values.append(value)
            }
        }
        return values
    }

    func pragma(_ name: String) throws -> Int {
        try rows("PRAGMA \(name)") { $0.integer(name) }.first ?? 0
    }

    /// It takes the lock first, since a transaction that starts by reading cannot wait for it later.
    func write<Value>(_ body: () throws -> Value) throws -> Value {
        try transaction(startingWith: "BEGIN IMMEDIATE", body)
    }

    func read<Value>(_ body: () throws -> Value) throws -> Value {
        try transaction(startingWith: "BEGIN", body)
    }

    private func transaction<Value>(startingWith begin: String, _ body: () throws -> Value) throws -> Value {
        try run(begin)
        do {
            let value = try body()
            try run("COMMIT")
            return value
        } catch {
            try? run("ROLLBACK")
            throw error
        }
    }

    private func step(through statement: Statement, _ body: (Statement) throws -> Void) throws {
        defer { statement.reset() }
        while true {
            let code = statement.step()
            if code == SQLITE_DONE { return }
            if code != SQLITE_ROW { try check(code) }
            try body(statement)
        }
    }

    private func prepared(_ sql: String) throws -> Statement {
        if let statement = statements[sql] { return statement }
        var handle: OpaquePointer?
        try check(sqlite3_prepare_v2(connection, sql, -1, &handle, nil))
        let statement = Statement(handle: handle)
        statements[sql] = statement
        return statement
    }

    private func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        throw DatabaseError(code: code, message: String(cString: sqlite3_errmsg(connection)))
    }
}
