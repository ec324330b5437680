import Feeds
import Text

/// Draws a list: its rows, and the headings and the `earlier` line between them.
struct ListPainter {
    private let list: StoryList
    private let scene: Scene
    private let feed: FeedSnapshot
    private let rowPainter: RowPainter
    private let firstEarlier: Int?

    init(list: StoryList, scene: Scene) {
        (self.list, self.scene, feed) = (list, scene, scene.snapshot[list.feed])
        rowPainter = RowPainter(feed: list.feed, scene: scene)
        firstEarlier = list.missed.isEmpty ? nil : list.rows.lastIndex { list.missed.contains($0.id) }.map { $0 + 1 }
    }

    var lines: [Line] {
        guard list.rows.isEmpty else { return list.window.flatMap(block) }
        return feed.sections.isEmpty
            ? .message(FeedStatus(feed: list.feed, scene: scene).emptiness, in: scene) : feed.sections.flatMap(heading)
    }

    func height(_ index: Int) -> Int {
        let (above, below) = surroundings(of: index)
        return above.count + rowPainter.height(of: list.story(list.rows[index].id, in: scene)) + below.count
    }

    private func block(_ index: Int) -> [Line] {
        let row = list.rows[index]
        let (above, below) = surroundings(of: index)
        return above + rowPainter.lines(row, story: list.story(row.id, in: scene), isSelected: index == list.cursor)
            + below
    }

    private func surroundings(of index: Int) -> (above: [Line], below: [Line]) {
        var (above, below): ([Line], [Line]) = ([], [])
        if index == firstEarlier {
            above = [
                .spaces(rowPainter.indent)
                    + .rule(width: min(40, scene.size.columns - rowPainter.indent - 1), label: Line("earlier", .accent))
            ]
        }
        guard !feed.sections.isEmpty else { return (above, below) }
        // A section with no rows is drawn with the next row that there is, or after the last.
        let own = section(of: index) ?? -1
        let previous = (0..<index).reversed().lazy.compactMap(section).first ?? -1
        if own > previous { above += feed.sections[(previous + 1)...own].flatMap(heading) }
        if index == list.rows.count - 1 { below = feed.sections[(max(own, previous) + 1)...].flatMap(heading) }
        return (above, below)
    }

    private func section(of index: Int) -> Int? {
        feed.sections.firstIndex { $0.ids.contains(list.rows[index].id) }
    }

    private func heading(_ section: FeedSection) -> [Line] {
        let gap = scene.isShort || section == feed.sections.first ? [] : [Line()]
        let note =
            section.note.map { Line.wrapping($0, .dim, to: scene.size.columns - 4).indented(by: .spaces(3)) } ?? []
        return gap + [Line(" " + section.title.uppercased(), .strong)] + note
    }
}

extension [Line] {
    /// Paragraphs that stand in for a screen's content.
    static func message(_ paragraphs: [String], in scene: Scene) -> [Line] {
        let text = paragraphs.enumerated().flatMap { index, paragraph in
            (scene.isShort ? [] : [Line()])
                + Line.wrapping(paragraph, index == 0 ? .plain : .dim, to: scene.size.proseWidth - 2)
        }
        return text.indented(by: .spaces(2))
    }
}
