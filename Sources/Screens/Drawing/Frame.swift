import Feeds

package struct Size: Equatable, Sendable {
    package let columns: Int
    package let rows: Int

    package init(columns: Int, rows: Int) {
        self.columns = max(1, columns)
        self.rows = max(1, rows)
    }

    /// Longer lines of prose are hard to read.
    var proseWidth: Int { max(1, min(columns - 2, 90)) }
}

/// What the terminal should show: one line for each row, none wider than the screen.
package struct Frame: Equatable, Sendable {
    package let lines: [Line]
    /// The column of the text cursor on the first line, while something is being typed.
    package let cursor: Int?
    package let title: String

    /// When the frame stops being true by itself.
    package var expiresAt: Timestamp? { lines.lazy.flatMap(\.spans).compactMap(\.expiresAt).min() }
}
