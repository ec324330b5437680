/// Divides the window's width between one or two panes, with a vertical rule between them.
package struct SplitLayout {
    private let columns: Int
    private let isSplit: Bool

    package init(columns: Int, panes: [Pane]) {
        self.columns = columns
        isSplit = panes.count > 1
    }

    /// The rule below the panes.
    package var bottomRule: Line {
        guard isSplit else { return .rule(width: columns) }
        return .rule(width: width(of: .main)) + Line("┴", .frame) + .rule(width: width(of: .side))
    }

    package func width(of pane: Pane) -> Int {
        guard isSplit else { return columns }
        let mainWidth = (columns - 1) / 2
        return pane == .main ? mainWidth : columns - 1 - mainWidth
    }

    /// The column at which the pane starts.
    package func origin(of pane: Pane) -> Int {
        isSplit && pane == .side ? width(of: .main) + 1 : 0
    }

    /// Joins two panes that have the same number of lines. Their horizontal rules cross the divider at `ruleRow`.
    package func join(main: [Line], side: [Line], ruleRow: Int? = nil) -> [Line] {
        zip(main, side).enumerated().map { row, halves in
            let left = halves.0.clipped(to: width(of: .main)).padded(to: width(of: .main))
            return left + Line(row == ruleRow ? "┼" : "│", .frame) + halves.1.clipped(to: width(of: .side))
        }
    }
}
