import NewsbellMarkup
import NewsbellModel

/// Reads a table of data.
struct TableReader {
    /// A table with a longer cell than this is there to lay out the page.
    private static let longestCell: Int = 1200
    private static let widestSpan: Int = 20
    /// Spans are ignored if they would make more places than this for each cell, so that size stays linear.
    private static let mostPlacesPerCell: Int = 20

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
        // A cell cannot show a picture, so a gallery is read as a layout.
        let pictureCount = rows.joined().count { cell in
            cell.firstDescendant { $0.name == "img" && Picture($0, base: base) != nil } != nil
        }
        let textCount = rows.joined().count { $0.textLength > 0 }
        guard pictureCount < max(1, textCount) else { return nil }
    }

    /// A cell that spans several rows or columns fills the first, and leaves the others empty.
    var table: Document.Table {
        let lines = (grid ?? rows).map { row in row.map { $0.map(runs) ?? [] } }
        let filledColumns = Set(lines.flatMap { line in line.indices.filter { !line[$0].isEmpty } })
        let cells = lines.map { line in line.indices.filter(filledColumns.contains).map { line[$0] } }
        let hasHeader = rows[0].allSatisfy { $0.name == "th" } && cells[0].contains { !$0.isEmpty }
        return Document.Table(rows: cells.filter { row in row.contains { !$0.isEmpty } }, hasHeader: hasHeader)
    }

    /// The cells in their columns, with nil where a span covers a place. Nil if the spans are out of all proportion.
    private var grid: [[Element?]]? {
        var placesLeft = rows.joined().count * Self.mostPlacesPerCell
        // By column, the last row that a cell from above reaches.
        var takenUntil: [Int: Int] = [:]
        var grid: [[Element?]] = []
        for (index, row) in rows.enumerated() {
            var line: [Element?] = []
            for cell in row {
                while takenUntil[line.count, default: -1] >= index {
                    line.append(nil)
                }
                let lastRow = index + Self.span(cell["rowspan"], atMost: rows.count) - 1
                for offset in 0..<Self.span(cell["colspan"], atMost: Self.widestSpan) {
                    takenUntil[line.count] = lastRow
                    line.append(offset == 0 ? cell : nil)
                }
            }
            placesLeft -= line.count
            guard placesLeft >= 0 else { return nil }
            grid.append(line)
        }
        return grid
    }

    private static func span(_ written: String?, atMost limit: Int) -> Int {
        min(max(1, Int(written ?? "") ?? 1), limit)
    }

    /// The cell's content, joined into one line.
    private func runs(of cell: Element) -> Document.Table.Cell {
        let paragraphs = DocumentWriter.document(of: [cell], base: base, isOneLine: true).blocks.filter {
            !$0.isPicture && !$0.runs.isEmpty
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

    var nodesOutsideCells: [Node] {
        nodes.flatMap { node -> [Node] in
            switch node.element?.name {
            case "td", "th": []
            case "thead", "tbody", "tfoot", "tr": node.element?.nodesOutsideCells ?? []
            default: [node]
            }
        }
    }

    var tableCells: [Element] { children.filter { $0.name == "td" || $0.name == "th" } }
}
