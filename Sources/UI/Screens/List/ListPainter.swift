import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Draws a list: its rows, and the headings and the `earlier` line between them.
struct ListPainter {
    private static let earlierLineWidth: Int = 40

    private let list: StoryList
    private let context: ScreenContext
    private let sections: [FeedSection]
    private let rowPainter: RowPainter
    /// The index of the first row below the `earlier` line.
    private let firstEarlierRow: Int?

    init(list: StoryList, context: ScreenContext) {
        self.list = list
        self.context = context
        sections = context.snapshot[list.feed].sections
        rowPainter = RowPainter(feed: list.feed, context: context)
        let lastMissed = list.missed.isEmpty ? nil : list.rows.lastIndex { list.missed.contains($0.id) }
        firstEarlierRow = lastMissed.map { $0 + 1 }
    }

    var lines: [Line] {
        if !list.rows.isEmpty {
            return list.window.flatMap(block)
        }
        // Draw the headings of an empty list only if a note explains why the list is empty.
        if sections.contains(where: { $0.note != nil }) {
            return sections.flatMap(heading)
        }
        return context.placeholder(FeedStatus(feed: list.feed, context: context).placeholder)
    }

    func height(ofRow index: Int) -> Int {
        let story = list.story(list.rows[index].id, in: context)
        return linesAbove(row: index).count + rowPainter.height(of: story) + linesBelow(row: index).count
    }

    private func block(ofRow index: Int) -> [Line] {
        let row = list.rows[index]
        let own = rowPainter.lines(row, story: list.story(row.id, in: context), isSelected: index == list.cursor)
        return linesAbove(row: index) + own + linesBelow(row: index)
    }

    /// The heading of an empty section is drawn above the next row.
    private func linesAbove(row index: Int) -> [Line] {
        var lines = index == firstEarlierRow ? [earlierLine] : []
        if !sections.isEmpty {
            let started = sectionCount(beforeRow: index)
            let upToOwn = max(started, sectionCount(beforeRow: index + 1))
            lines += sections[started..<upToOwn].flatMap(heading)
        }
        return lines
    }

    /// The empty sections at the end are drawn below the last row.
    private func linesBelow(row index: Int) -> [Line] {
        guard !sections.isEmpty, index == list.rows.count - 1 else { return [] }
        return sections[sectionCount(beforeRow: index + 1)...].flatMap(heading)
    }

    /// Returns the number of section headings that belong to the rows before `index`.
    private func sectionCount(beforeRow index: Int) -> Int {
        for row in list.rows[..<index].reversed() {
            if let section = sections.firstIndex(where: { $0.ids.contains(row.id) }) {
                return section + 1
            }
        }
        return 0
    }

    private var earlierLine: Line {
        let width = min(Self.earlierLineWidth, context.size.columns - rowPainter.indent - 1)
        return .spaces(rowPainter.indent) + .rule(width: width, label: Line("earlier", .fresh))
    }

    private func heading(of section: FeedSection) -> [Line] {
        let needsGap = !context.isShort && section != sections.first
        var lines = needsGap ? [Line()] : []
        lines.append(Line(" " + section.title.uppercased(), .heading))
        if let note = section.note {
            lines += Line.wrapping(context.text(of: note), .detail, to: context.size.columns - 4).indented(
                by: .spaces(3))
        }
        return lines
    }
}
