import NewsbellPlatform

package struct Size: Hashable, Sendable {
    package let columns: Int
    package let rows: Int

    /// Both dimensions are clamped to at least 1.
    package init(columns: Int, rows: Int) {
        self.columns = max(1, columns)
        self.rows = max(1, rows)
    }
}

/// The contents of the whole screen, one line for each row.
package struct Frame: Equatable, Sendable {
    package struct Position: Equatable, Sendable {
        package let row: Int
        package let column: Int

        package init(row: Int, column: Int) {
            self.row = row
            self.column = column
        }
    }

    package let lines: [Line]
    /// The text cursor, while something is being typed.
    package let cursor: Position?
    package let title: String

    package init(lines: [Line], cursor: Position?, title: String) {
        self.lines = lines
        self.cursor = cursor
        self.title = title
    }

    /// The earliest time at which a line goes stale.
    package var expiry: Instant? { lines.lazy.compactMap(\.expiry).min() }
}
