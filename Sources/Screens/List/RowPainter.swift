import Feeds
import Text

/// Draws one story: a title and a line of details, or all in one line where the pane is short.
struct RowPainter {
    private static let narrowColumns: Int = 60
    private static let highScore: Int = 100

    private let feed: Feed
    private let scene: Scene
    private let snapshot: FeedSnapshot
    private let alerted: Set<StoryID>
    /// The width of the rank or the time of posting.
    private let gutter: Int
    private let isNarrow: Bool
    /// In a pane that is narrow as well as short, whole titles matter more than many.
    private let isOneLine: Bool

    init(feed: Feed, scene: Scene) {
        (self.feed, self.scene, snapshot) = (feed, scene, scene.snapshot[feed])
        alerted = Set(scene.snapshot.marks.waitingAlerts.map(\.story))
        isNarrow = scene.size.columns < Self.narrowColumns
        isOneLine = scene.isShort && !isNarrow
        gutter =
            switch feed {
            case _ where feed == .recap || feed.isRanked: scene.size.columns < 30 ? 0 : 4
            // A time of day says nothing about a story from another year.
            case .lookup, .saved: 0
            default: isNarrow ? 0 : 6
            }
    }

    /// The column at which titles start.
    var indent: Int { 1 + gutter + 2 }
    private var width: Int { max(1, scene.size.columns - indent - 1) }
    private var marks: Marks { scene.snapshot.marks }

    func height(of story: Story?) -> Int {
        isOneLine ? 1 : (story?.title.lineRanges(width: width).count ?? 1) + 1
    }

    func lines(_ row: FeedRow, story: Story?, isSelected: Bool) -> [Line] {
        let content = story.map {
            isOneLine ? [oneLine($0, isSelected: isSelected)] : fullLines($0, isSelected: isSelected)
        }
        let placeholder = [Line("…", .dim)] + (isOneLine ? [] : [Line()])
        return (content ?? placeholder).enumerated().map { index, line in
            let margin =
                index == 0
                ? label(row, story: story) + sign(row.id)
                : index == 1 && gutter > 0 ? move(row.id).rightAligned(in: gutter - 1) : Line()
            return Line.cursorBar(isSelected) + margin.padded(to: indent - 1) + line
        }
    }

    private func fullLines(_ story: Story, isSelected: Bool) -> [Line] {
        var title = Line.wrapping(story.title, titleStyle(story, isSelected: isSelected), to: width)
        var origin = story.publisher == nil ? story.site.map { Line($0, .dim) } : nil
        if let shown = origin, title[title.count - 1].width + 2 + shown.width <= width {
            title[title.count - 1] += .spaces(2) + shown
            origin = nil
        }
        let author = isNarrow ? nil : story.author.map { Line($0, .dim) }
        // In reading order, each with its claim to the room: the lowest is dropped first.
        var details: [(claim: Int, line: Line)] = [
            (5, story.publisher.map { Line($0, .dim) }), (4, points(story, isBrief: isNarrow)), (0, author),
            (7, story.time.map(scene.moment.ageLine)),
            (5, comments(story, isBrief: isNarrow)), (2, origin), (6, keeping(story)),
            (1, marks.read[story.id] == nil ? nil : Line("read", .dim)),
        ].compactMap { claim, line in line.map { (claim, $0) } }
        while details.reduce(-3, { $0 + $1.line.width + 3 }) > width, let weakest = details.map(\.claim).min() {
            details.removeAll { $0.claim == weakest }
        }
        return title + [details.map(\.line).dotted]
    }

    private func oneLine(_ story: Story, isSelected: Bool) -> Line {
        var columns = (story.time.map(scene.moment.ageLine) ?? Line()).rightAligned(in: 8)
        if width >= 60, feed.pace != .metered {
            let count = comments(story, isBrief: true) ?? Line()
            let score = points(story, isBrief: true) ?? Line()
            columns = score.rightAligned(in: 9) + (.spaces(1) + count).rightAligned(in: 9) + columns
        }
        let suffix = [move(story.id), keeping(story) ?? Line()].filter { $0.width > 0 }.reduce(Line()) {
            $0 + .spaces(1) + $1
        }
        let room = width - columns.width
        var title = Line(story.title, titleStyle(story, isSelected: isSelected)).truncated(to: room)
        for extra in [suffix, (story.publisher ?? story.site).map { Line("  " + $0, .dim) } ?? Line()]
        where title.width + extra.width < room {
            title += extra
        }
        return title.padded(to: room) + columns
    }

    private func titleStyle(_ story: Story, isSelected: Bool) -> Style {
        if alerted.contains(story.id) { return .strong }
        if marks.read[story.id] != nil { return .dim }
        return isSelected || snapshot.unseen.contains(story.id) ? .bold : .plain
    }

    private func label(_ row: FeedRow, story: Story?) -> Line {
        guard gutter > 0 else { return Line() }
        let text: String? =
            if feed == .recap {
                marks.recap[row.id].map { "#\($0.bestRank)" }
            } else if feed.isRanked {
                String(row.rank)
            } else {
                story?.time.map(scene.moment.timeOrDay)
            }
        return Line(text ?? "", .dim).rightAligned(in: gutter - 1).padded(to: gutter)
    }

    private func sign(_ id: StoryID) -> Line {
        alerted.contains(id) ? Line("!", .strong) : snapshot.unseen.contains(id) ? Line("●", .accent) : Line()
    }

    private func move(_ id: StoryID) -> Line {
        guard let move = snapshot.moves[id], move.until > scene.moment.now else { return Line() }
        let text = (move.places > 0 ? "▲" : "▼") + String(min(99, abs(move.places)))
        return Line(text, move.places > 0 ? .accent : .dim, expiresAt: move.until)
    }

    private func points(_ story: Story, isBrief: Bool) -> Line? {
        story.score.map {
            Line(
                $0.counting(isBrief ? "pt" : "point"),
                $0 >= 3 * Self.highScore ? .strong : $0 >= Self.highScore ? .accent : .dim)
        }
    }

    private func comments(_ story: Story, isBrief: Bool) -> Line? {
        guard let count = story.comments, count > 0 else { return nil }
        let gained = count - (marks.read[story.id] ?? count)
        return Line(isBrief ? "\(count) com" : count.counting("comment"), .dim)
            + (gained > 0 ? Line(" (+\(gained))", .accent) : Line())
    }

    private func keeping(_ story: Story) -> Line? {
        if marks.isFollowing(story.id, at: scene.moment.now) { return Line("following", .accent) }
        return marks.saved[story.id] == nil || feed == .saved ? nil : Line("saved", .accent)
    }
}
