import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Lays out a table in columns. If the columns would be too narrow to read, each row becomes a list of its cells.
struct TableView {
    private static let divider: Line = Line(" │ ", .frame)
    private static let narrowestWrappedColumn: Int = 10
    private static let widestTable: Int = 120
    /// A listed cell repeats its column's name, so a long name would multiply the table's size.
    private static let widestName: Int = 40

    private let table: Document.Table
    private let width: Int

    init(_ table: Document.Table, width: Int) {
        self.table = table
        self.width = min(width, Self.widestTable)
    }

    var lines: [Line] {
        guard let widths = columnWidths else { return listedRows }
        let rows = table.rows.enumerated().map { index, row in
            lines(of: row, widths: widths, role: index == 0 && table.hasHeader ? .strong : .text)
        }
        let rule = widths.map { Line.rule(width: $0) }.joined(by: Line("─┼─", .frame))
        let hasWrappedCells = rows.contains { $0.count > 1 }
        return rows.enumerated().flatMap { index, row in
            let needsRule = hasWrappedCells ? index > 0 : index == 1 && table.hasHeader
            return needsRule ? [rule] + row : row
        }
    }

    /// Narrow columns get their full width. The others share the rest, weighted by their amount of text.
    private var columnWidths: [Int]? {
        var needed = [Int](repeating: 1, count: table.columnCount)
        var amounts = needed
        for row in table.rows {
            for (column, cell) in row.enumerated() {
                let cellWidth = cell.text.cellWidth
                needed[column] = max(needed[column], cellWidth)
                amounts[column] += cellWidth
            }
        }
        let weights = amounts.map { Double($0).squareRoot() }
        var widths = needed
        var room = width - (needed.count - 1) * Self.divider.width
        var weightLeft = weights.reduce(0, +)
        for column in needed.indices.sorted(by: { Double(needed[$0]) / weights[$0] < Double(needed[$1]) / weights[$1] })
        {
            let share = Int((Double(room) * weights[column] / weightLeft).rounded())
            widths[column] = min(needed[column], max(share, Self.narrowestWrappedColumn))
            room -= widths[column]
            weightLeft -= weights[column]
            guard room >= 0 else { return nil }
        }
        return widths
    }

    private func lines(of row: [Document.Table.Cell], widths: [Int], role: Role) -> [Line] {
        let cells = widths.enumerated().map { column, width in
            column < row.count ? row[column].wrapped(role: role, width: DocumentView.Width(prose: width, links: 0)) : []
        }
        let height = cells.map(\.count).max() ?? 0
        let columns = cells.map { $0.fitted(toRows: height) }
        return (0..<height).map { line in
            zip(columns, widths).map { $0[line].padded(to: $1) }.joined(by: Self.divider)
        }
    }

    private var listedRows: [Line] {
        guard table.hasHeader, let header = table.rows.first else {
            return table.rows.map { listed($0, names: []) }.asParagraphs
        }
        let body = table.rows.dropFirst()
        let names = header.map { $0.text.truncated(to: Self.widestName) }
        let filledColumns = Set(body.flatMap { row in row.indices.filter { !row[$0].isEmpty } })
        // The header is listed too if some of its text would otherwise not show.
        let isRepeatedInFull = header.indices.allSatisfy { column in
            header[column].isEmpty || (filledColumns.contains(column) && names[column] == header[column].text)
        }
        let heading = isRepeatedInFull ? [] : [listed(header, names: [])]
        return (heading + body.map { listed($0, names: names) }).asParagraphs
    }

    private func listed(_ row: [Document.Table.Cell], names: [String]) -> [Line] {
        row.enumerated().filter { !$0.element.isEmpty }.flatMap { column, cell in
            let name = names.dropFirst(column).first?.nonEmpty.map { [Document.Run($0 + ": ", style: .strong)] }
            return ((name ?? []) + cell).wrapped(role: .text, width: DocumentView.Width(prose: width, links: 0))
        }
    }
}
