/// Shares the width between one pane or two, with a rule between them.
package struct SplitLayout {
    private let columns: Int
    private let isSplit: Bool

    package init(columns: Int, panes: [Pane]) {
        self.columns = columns
        isSplit = panes.count > 1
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

    /// Both must have the same number of lines.
    package func join(main: [Line], side: [Line]) -> [Line] {
        zip(main, side).map { left, right in
            let leftPart = left.clipped(to: width(of: .main)).padded(to: width(of: .main))
            return leftPart + Line("│", .frame) + right.clipped(to: width(of: .side))
        }
    }
}
