import NewsbellText

/// A name and a row of tabs. When space is short, the name is dropped before any tab. The current tab stays visible.
package struct TabBar {
    package struct Tab {
        let name: String
        let count: Int

        package init(name: String, count: Int) {
            self.name = name
            self.count = count
        }
    }

    private struct Piece {
        let line: Line
        var tab: Int?
    }

    private static let longestName: Int = 24

    private let name: String
    private let tabs: [Tab]
    private let current: Int

    package init(name: String, tabs: [Tab], current: Int) {
        self.name = name
        self.tabs = tabs
        self.current = current
    }

    package func line(width: Int) -> Line {
        pieces(width: width).map(\.line).joined(by: Line()).clipped(to: width)
    }

    /// Returns the tab at the column. An overflow arrow maps to the nearest hidden tab on its side.
    package func tab(atColumn column: Int, width: Int) -> Int? {
        var end = 0
        return pieces(width: width).first { piece in
            end += piece.line.width
            return column < end
        }?.tab
    }

    private func pieces(width: Int) -> [Piece] {
        let labels = tabs.indices.map { Piece(line: label(of: $0, width: width), tab: $0) }
        let namePiece = Piece(line: Line(" \(name) ", .heading) + .spaces(1))
        let spaced = [namePiece] + labels.flatMap { [$0, Piece(line: .spaces(1))] }
        if let fitting = [spaced, [namePiece] + labels, labels].first(where: {
            $0.reduce(0) { $0 + $1.line.width } <= width
        }) {
            return fitting
        }

        let shown = rangeAroundCurrent(labels.map(\.line), width: width)
        let moreOnLeft =
            shown.lowerBound > 0 ? [arrow("‹", to: shown.lowerBound - 1, hiding: tabs[..<shown.lowerBound])] : []
        let hiddenOnRight = tabs[shown.upperBound...].dropFirst()
        return moreOnLeft + labels[shown]
            + (hiddenOnRight.isEmpty ? [] : [arrow("›", to: shown.upperBound + 1, hiding: hiddenOnRight)])
    }

    /// The arrow is highlighted if any hidden tab has a nonzero count.
    private func arrow(_ sign: String, to tab: Int, hiding hidden: ArraySlice<Tab>) -> Piece {
        Piece(line: Line(sign, hidden.contains { $0.count > 0 } ? .badge : .frame), tab: tab)
    }

    private func label(of index: Int, width: Int) -> Line {
        let tab = tabs[index]
        let name = tab.name.truncated(to: max(4, min(Self.longestName, width - 10)))
        let count = tab.count > 0 ? " " + tab.count.badge : ""
        if index == current {
            return Line(" \(name)\(count) ", .currentTab)
        }
        return Line(" " + name) + Line(count, .badge) + .spaces(1)
    }

    /// Adds tabs on the right and the left alternately, leaving a cell at each end for an arrow.
    private func rangeAroundCurrent(_ labels: [Line], width: Int) -> ClosedRange<Int> {
        var first = current
        var last = current
        var room = width - 2 - labels[current].width
        for _ in labels.indices {
            if last + 1 < labels.count, labels[last + 1].width <= room {
                last += 1
                room -= labels[last].width
            }
            if first > 0, labels[first - 1].width <= room {
                first -= 1
                room -= labels[first].width
            }
        }
        return first...last
    }
}
