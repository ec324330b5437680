import Text

/// A name and a row of tabs. Where they do not fit, the name goes first, and the current tab stays in view.
package struct TabBar {
    package struct Tab {
        let name: String
        let count: Int

        package init(name: String, count: Int) {
            self.name = name
            self.count = count
        }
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
        let labels = tabs.indices.map { label(of: $0, width: width) }
        let nameLine = Line(" \(name) ", .heading) + .spaces(1)
        let spaced = nameLine + labels.joined(by: .spaces(1)) + .spaces(1)
        let close = labels.joined(by: Line())
        if let fitting = [spaced, nameLine + close, close].first(where: { $0.width <= width }) {
            return fitting
        }
        let shown = rangeAroundCurrent(labels, width: width)
        let moreOnLeft = shown.lowerBound > 0 ? Line("‹", .frame) : Line()
        let moreOnRight = shown.upperBound < labels.count - 1 ? Line("›", .frame) : Line()
        return (moreOnLeft + Array(labels[shown]).joined(by: Line()) + moreOnRight).clipped(to: width)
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

    /// Grows to the right and to the left in turn, and leaves a cell at each end for an arrow.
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
