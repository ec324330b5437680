/// Copies every readable row from a damaged database into another with the same tables.
enum Salvage {
    /// The SQL that creates a database's tables. Indexes and triggers are left out, since the copy is about to be
    /// migrated.
    static func definitions(in database: Database) throws -> String {
        let query = "SELECT sql FROM sqlite_schema WHERE name IN (\(ordinaryTables)) AND type = 'table'"
        return try database.rows(query) { $0.text("sql") }.map { $0 + ";" }.joined()
    }

    /// Returns the tables that could not be read to their end. Throws if the target cannot be written.
    static func copyRows(from source: Database, to target: Database) throws -> Set<String> {
        var incomplete: Set<String> = []
        for table in try target.rows(ordinaryTables, read: { $0.text("name") }) {
            guard try !copy(table, direction: "ASC", from: source, to: target) else { continue }
            // Reading from the other end gets the rows that lie beyond the damage.
            _ = try copy(table, direction: "DESC", from: source, to: target)
            incomplete.insert(table)
        }
        return incomplete
    }

    /// Full-text indexes are left out, since triggers rebuild them as their texts are copied.
    private static let ordinaryTables: String =
        "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'"

    /// Returns whether it reached the end of the table.
    private static func copy(_ table: String, direction: String, from source: Database, to target: Database) throws
        -> Bool
    {
        func names(_ query: String) throws -> [String] {
            try target.rows(query, ["table": table]) { $0.text("name") }
        }
        let columns = try names("SELECT name FROM pragma_table_info(:table)")
        let hasRowID = try names("SELECT name FROM pragma_table_list(:table) WHERE wr").isEmpty
        let key = hasRowID ? ["rowid"] : try names("SELECT name FROM pragma_table_info(:table) WHERE pk ORDER BY pk")
        let order = key.map { "\($0) \(direction)" }.joined(separator: ", ")
        let list = columns.joined(separator: ", ")
        let insertion = "REPLACE INTO \(table) (\(list)) VALUES (\(columns.map { ":" + $0 }.joined(separator: ", ")))"
        do {
            try source.forEachRow("SELECT \(list) FROM \(table) ORDER BY \(order)") { row in
                try target.run(insertion, Dictionary(uniqueKeysWithValues: columns.map { ($0, row.value($0)) }))
            }
            return true
        } catch let error as DatabaseError where !error.isTemporary {
            return false
        }
    }
}
