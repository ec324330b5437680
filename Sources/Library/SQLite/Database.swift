import CSQLite
import NewsbellPlatform

/// One SQLite connection.
final class Database {
    private var connection: OpaquePointer?
    private var statements: [String: Statement] = [:]
    private var functions: [FullTextFunction] = []

    init(path: String, flags: Int32 = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE) throws {
        try check(sqlite3_open_v2(path, &connection, flags, nil))
        // SQLite's own timeout retries as seldom as every 100 ms, and would miss the gaps between another process's
        // short transactions. This retries every millisecond, for about two seconds.
        sqlite3_busy_handler(connection, { _, attempts in attempts < 2000 && usleep(1000) <= 0 ? 1 : 0 }, nil)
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

    func run(_ sql: String, _ arguments: SQLArguments = [:]) throws {
        try forEachRow(sql, arguments) { _ in }
    }

    func forEachRow(_ sql: String, _ arguments: SQLArguments = [:], _ body: (Statement) throws -> Void) throws {
        let statement = try prepared(sql)
        defer { statement.reset() }
        statement.bind(arguments)
        while case let code = statement.step(), code != SQLITE_DONE {
            if code != SQLITE_ROW { try check(code) }
            try body(statement)
        }
    }

    /// Rows for which `read` gives nil are left out.
    func rows<Value>(_ sql: String, _ arguments: SQLArguments = [:], read: (Statement) -> Value?) throws -> [Value] {
        var values: [Value] = []
        try forEachRow(sql, arguments) { row in
            read(row).map { values.append($0) }
        }
        return values
    }

    /// The first column of the first row. Nil if there is no row, or the value is no integer.
    func integer(_ sql: String, _ arguments: SQLArguments = [:]) throws -> Int? {
        try rows(sql, arguments) { $0.firstInteger }.first
    }

    /// Inserts a row whose columns are the names of the values. If the row exists, these columns are updated.
    func upsert(into table: String, _ values: SQLArguments) throws {
        let columns = values.keys.sorted()
        let parameters = columns.map { ":" + $0 }.joined(separator: ", ")
        let names = columns.joined(separator: ", ")
        try run(
            "INSERT INTO \(table) (\(names)) VALUES (\(parameters)) ON CONFLICT DO UPDATE SET (\(names)) = (\(parameters))",
            values)
    }

    func version() throws -> Int {
        try integer("PRAGMA user_version") ?? 0
    }

    func hasTable(_ name: String, in schema: String = "main") throws -> Bool {
        try integer("SELECT 1 FROM \(schema).sqlite_schema WHERE name = :name", ["name": name]) != nil
    }

    /// Takes the write lock first, since a transaction that starts by reading cannot wait for that lock later.
    func write<Value>(_ body: () throws -> Value) throws -> Value {
        try transaction(startingWith: "BEGIN IMMEDIATE", body)
    }

    func read<Value>(_ body: () throws -> Value) throws -> Value {
        try transaction(startingWith: "BEGIN", body)
    }

    /// Runs `body` in a write transaction, with another file attached under the name `other`.
    func write(attaching path: String, _ body: () throws -> Void) throws {
        try run("ATTACH :path AS other", ["path": path])
        defer { try? execute(script: "DETACH other") }
        try transaction(startingWith: "BEGIN") {
            // This locks the main file alone. `BEGIN IMMEDIATE` would lock both, and tie their journals together.
            try execute(script: "PRAGMA main.application_id = 0")
            try body()
        }
    }

    func copyToMemory() throws -> Database {
        let copy = try Database.inMemory()
        let backup = sqlite3_backup_init(copy.connection, "main", connection, "main")
        let code = backup.map { sqlite3_backup_step($0, -1) } ?? SQLITE_ERROR
        sqlite3_backup_finish(backup)
        try copy.check(code == SQLITE_DONE ? SQLITE_OK : code)
        return copy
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
