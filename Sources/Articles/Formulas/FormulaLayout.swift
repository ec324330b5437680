import NewsbellText

extension Formula {
    /// The formula on one line. Nil if Unicode cannot say it.
    var line: String? { try? UnicodeWriter(isTight: false).text(of: self) }

    /// Like `line`, but matrices, cases and aligned equations keep their rows.
    var lines: [String]? {
        try? linesOfRow()
    }

    private func linesOfRow() throws(Unfaithful) -> [String] {
        let pieces = try UnicodeWriter(isTight: false).pieces(of: items)
        var columns: [[String]] = []
        for (item, piece) in zip(items, pieces) {
            guard let lines = try item.linesOfTable(), lines.count > 1 else {
                columns.append([piece])
                continue
            }
            columns += [[columns.isEmpty ? "" : " "], lines]
        }
        let height = columns.map(\.count).max() ?? 0
        var lines = [String](repeating: "", count: height)
        for column in columns {
            let top = (height - column.count) / 2
            let width = column.map(\.cellWidth).max() ?? 0
            for index in lines.indices {
                lines[index] += (column.indices.contains(index - top) ? column[index - top] : "").padded(to: width)
            }
        }
        return lines.map(\.withoutTrailingSpace)
    }

    /// Nil unless this is a table, perhaps with a power.
    private func linesOfTable() throws(Unfaithful) -> [String]? {
        switch self {
        case .table(let table):
            return try table.lines()
        case .scripts(.table(let table), nil, let power?):
            let lines = try table.lines()
            let script = Shift.up.applied(to: try UnicodeWriter(isTight: true).text(of: power))
            return lines.prefix(1).map { $0 + script } + lines.dropFirst()
        default:
            return nil
        }
    }
}

extension Formula.Table {
    /// The top, the middle and the bottom of each tall bracket.
    private static let tallBrackets: [String: [String]] = [
        "(": ["⎛", "⎜", "⎝"], ")": ["⎞", "⎟", "⎠"], "[": ["⎡", "⎢", "⎣"], "]": ["⎤", "⎥", "⎦"], "{": ["⎧", "⎪", "⎩"],
        "}": ["⎫", "⎪", "⎭"], "|": ["│", "│", "│"], "‖": ["║", "║", "║"], "": ["", "", ""],
    ]

    fileprivate func lines() throws(Unfaithful) -> [String] {
        guard let left = Self.tallBrackets[opening], let right = Self.tallBrackets[closing] else { throw Unfaithful() }
        let cells = try rows.map { row throws(Unfaithful) in try row.map(UnicodeWriter(isTight: false).text) }
        var widths: [Int: Int] = [:]
        for (column, cell) in cells.flatMap({ $0.enumerated() }) {
            widths[column] = max(widths[column] ?? 0, cell.cellWidth)
        }
        return cells.enumerated().map { index, row in
            let padded = (0..<widths.count).map { column in
                let (cell, width) = (column < row.count ? row[column] : "", widths[column] ?? 0)
                // Equations line up at their signs, which start every second column.
                let isFlushRight = isAligned && column.isMultiple(of: 2) && widths.count > 1
                return isFlushRight
                    ? .spaces(width - cell.cellWidth + (column > 0 ? 2 : 0)) + cell : cell.padded(to: width)
            }
            let part = index == 0 ? 0 : index == cells.count - 1 ? 2 : 1
            return [left[part], padded.joined(separator: isAligned ? " " : "  "), right[part]].filter { !$0.isEmpty }
                .joined(separator: " ")
        }
    }
}
