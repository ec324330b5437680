/// Copies every row that can be read from one database into another with the same tables.
enum Salvage {
    private struct Table {
        let name: String
        let columns: [String]
        /// The columns in whose order its rows are stored.
        let order: [String]
    }

    /// Returns the tables that could not be read to their end. It throws if the target cannot be written.
    static func copyRows(from source: Database, to target: Database) throws -> Set<String> {
        var incomplete: Set<String> = []
        for table in try tables(of: target) {
            let lastRowCopied = try copy(table, direction: "ASC", from: source, to: target)
            guard !lastRowCopied else { continue }
            // Reading from the other end gets the rows that lie beyond the damage.
            _ = try copy(table, direction: "DESC", from: source, to: target)
            incomplete.insert(table.name)
        }
        return incomplete
    }

    private static func tables(of database: Database) throws -> [Table] {
        // A full-text index is left out, since it is made anew as its texts are copied.
        let listing =
            "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'"
        let found = try database.rows(listing) { row in
            row.text("name").map { (name: $0, hasRowID: !row.flag("wr")) }
        }
        return try found.map { name, hasRowID in
            let columns = try database.rows("SELECT name FROM pragma_table_info(:table)", ["table": name]) {
                $0.text("name")
            }
            let key = try database.rows(
                "SELECT name FROM pragma_table_info(:table) WHERE pk ORDER BY pk", ["table": name]
            ) {
                $0.text("name")
            }
            return Table(name: name, columns: columns, order: hasRowID ? ["rowid"] : key)
        }
    }

    /// Returns whether it reached the end of the table.
    private static func copy(_ table: Table, direction: String, from source: Database, to target: Database) throws
        -> Bool
    {
        let columns = table.columns.joined(separator: ", ")
        let order = table.order.map { "\($0) \(direction)" }.joined(separator: ", ")
        let parameters = table.columns.map { ":" + $0 }.joined(separator: ", ")
        let insertion = "INSERT OR REPLACE INTO \(table.name) (\(columns)) VALUES (\(parameters))"
        do {
            try source.forEachRow("SELECT \(columns) FROM \(table.name) ORDER BY \(order)") { row in
                let values = Dictionary(uniqueKeysWithValues: table.columns.map { ($0, row.value($0)) })
                try target.run(insertion, values: values)
            }
            return true
        } catch let error as DatabaseError where !error.isTemporary {
            return false
        }
    }
}
