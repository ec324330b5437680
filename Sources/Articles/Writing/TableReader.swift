import NewsbellMarkup
import NewsbellModel

/// Reads a table of data.
struct TableReader {
    /// A table with a longer cell than this is there to lay out the page.
    private static let longestCell: Int = 1200
    private static let widestSpan: Int = 20

    private let rows: [[Element]]
    private let base: String

    /// Nil for a table that only lays out the page.
    init?(_ table: Element, base: String) {
        rows = table.tableRows.map(\.tableCells).filter { !$0.isEmpty }
        self.base = base
        guard rows.count > 1, rows.contains(where: { $0.count > 1 }),
            rows.joined().allSatisfy({ $0.textLength <= Self.longestCell }),
            table.firstDescendant(where: { $0.name == "table" || $0.name == "pre" }) == nil
        else { return nil }
    }

    /// A cell that spans several rows or columns fills the first, and leaves the others empty.
    var table: Document.Table {
        // By column, the last row that a cell from above reaches.
        var takenUntil: [Int: Int] = [:]
        let cells = rows.enumerated().map { index, row in
            var line: [Document.Table.Cell] = []
            for cell in row {
                while takenUntil[line.count, default: -1] >= index {
                    line.append([])
                }
                for offset in 0..<span("colspan", of: cell) {
                    takenUntil[line.count] = index + span("rowspan", of: cell) - 1
                    line.append(offset == 0 ? runs(of: cell) : [])
                }
            }
            return line
        }
        let hasHeader = rows[0].allSatisfy { $0.name == "th" }
        return Document.Table(rows: cells.filter { row in row.contains { !$0.isEmpty } }, hasHeader: hasHeader)
    }

    private func span(_ attribute: String, of cell: Element) -> Int {
        min(max(1, Int(cell[attribute] ?? "") ?? 1), attribute == "colspan" ? Self.widestSpan : rows.count)
    }

    /// The cell's content, joined into one line.
    private func runs(of cell: Element) -> Document.Table.Cell {
        let paragraphs = DocumentWriter.document(of: [cell], base: base).blocks.filter { block in
            if case .picture = block.kind { false } else { !block.runs.isEmpty }
        }
        let runs = paragraphs.map(\.runs).joined(separator: [Document.Run(" ")])
        return runs.map { Document.Run($0.text.replacing("\n", with: " "), style: $0.style) }
    }
}

extension Element {
    /// Excludes the rows of nested tables.
    var tableRows: [Element] {
        children.flatMap { child in
            ["thead", "tbody", "tfoot"].contains(child.name) ? child.tableRows : [child].filter { $0.name == "tr" }
        }
    }

    var tableCells: [Element] { children.filter { $0.name == "td" || $0.name == "th" } }
}
