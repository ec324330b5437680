import NewsbellEngine
import NewsbellModel
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// Draws one row: a title and a line of details, or a single line in a compact list.
struct RowPainter {
    /// A part of the details line. When the parts do not all fit, the lowest ranks are dropped first.
    private struct Detail {
        let line: Line
        let rank: Int
    }

    private static let narrowColumns: Int = 60
    private static let narrowestWithAge: Int = 44
    private static let narrowestWithComments: Int = 88

    private static let excerptLines: Int = 2

    private let feed: Feed
    private let context: ScreenContext
    private let snapshot: FeedSnapshot
    private let alerted: Set<StoryID>
    /// The width of the column that shows the rank or the posting time.
    private let gutter: Int
    private let isNarrow: Bool
    private let isOneLine: Bool
    /// The number of blank lines below each story.
    private let gap: Int

    init(feed: Feed, context: ScreenContext) {
        self.feed = feed
        self.context = context
        snapshot = context.snapshot[feed]
        alerted = Set(context.snapshot.marks.waitingAlerts.map(\.story))
        isNarrow = context.size.columns < Self.narrowColumns
        switch context.configuration.density {
        case .auto:
            // A narrow pane wraps titles, as whole titles matter more than many rows. The gap keeps the titles apart.
            isOneLine = context.isShort && !isNarrow
            gap = isNarrow && !context.isShort ? 1 : 0
        case .compact:
            isOneLine = true
            gap = 0
        case .roomy:
            isOneLine = false
            gap = 1
        }
        gutter =
            switch feed.order {
            case .ranked, .reachedFrontPage: context.size.columns < 30 ? 0 : 4
            case .newestFirst, .sections: isNarrow ? 0 : 6
            case .unlabelled: 0
            }
    }

    /// The column at which titles start: after the cursor, the gutter, and the sign with its space.
    var indent: Int { 1 + gutter + 2 }
    private var width: Int { max(1, context.size.columns - indent - 1) }

    func height(of story: Story?) -> Int {
        if isOneLine { return 1 }
        guard let story else { return 2 + gap }
        let titleHeight = story.isComment ? 1 : story.title.lineRanges(width: width).count
        let excerptHeight = passage(of: story).map { min(Self.excerptLines, $0.lineRanges(width: width).count) } ?? 0
        return titleHeight + excerptHeight + 1 + gap(below: story)
    }

    func lines(_ row: FeedRow, story: Story?, isSelected: Bool) -> [Line] {
        let lines = content(of: story, in: row, isSelected: isSelected).enumerated().map { index, line in
            let margin = margin(ofLine: index, row: row, story: story)
            return Line.cursorBar(isSelected: isSelected) + margin.padded(to: indent - 1) + line
        }
        return lines.fitted(toRows: lines.count + gap(below: story))
    }

    /// A row with a comment or an excerpt needs a blank line, or its text would run into the next row.
    private func gap(below story: Story?) -> Int {
        guard let story, !isOneLine, story.isComment || snapshot.excerpts[story.id] != nil else { return gap }
        return 1
    }

    private func content(of story: Story?, in row: FeedRow, isSelected: Bool) -> [Line] {
        guard let story else { return [Line("…", .detail)].fitted(toRows: height(of: nil) - gap) }
        let facts = RowFacts(story: story, hiddenBecause: row.hiddenBecause, feed: feed, context: context)
        let role = titleRole(of: story, isRead: facts.isRead || row.hiddenBecause != nil, isSelected: isSelected)
        return isOneLine ? [withMatches(oneLine(facts, titleRole: role), of: story)] : fullLines(facts, titleRole: role)
    }

    private func margin(ofLine index: Int, row: FeedRow, story: Story?) -> Line {
        switch index {
        case 0: label(of: row, story: story) + sign(of: row.id)
        case 1 where gutter > 0: (move(of: row.id) ?? Line()).rightAligned(in: gutter - 1)
        default: Line()
        }
    }

    private func fullLines(_ facts: RowFacts, titleRole: Role) -> [Line] {
        let story = facts.story
        guard !story.isComment else {
            let lines = [Line(subject(of: story), .caption).truncated(to: width)] + excerpt(of: story, titleRole)
            return lines.map { withMatches($0, of: story) } + [detailsLine(facts, site: nil)]
        }
        var title = Line.wrapping(story.title, titleRole, to: width)
        var site = facts.site
        if let shown = site, let last = title.last, last.width + 2 + shown.width <= width {
            title[title.count - 1] = last + .spaces(2) + shown
            site = nil
        }
        return (title + excerpt(of: story, .text)).map { withMatches($0, of: story) } + [detailsLine(facts, site: site)]
    }

    /// Returns a comment's caption: its story's title or, for a reply to the user, the text that it answers.
    private func subject(of comment: Story) -> String {
        guard feed.has(.listsReplies), let answered = comment.answers else { return comment.title }
        return "Re: " + answered
    }

    private func withMatches(_ line: Line, of story: Story) -> Line {
        line.highlighting(snapshot.excerpts[story.id]?.words ?? [], asWholeWords: true)
    }

    private func detailsLine(_ facts: RowFacts, site: Line?) -> Line {
        var details: [Detail] = []
        func add(_ line: Line?, rank: Int) {
            if let line { details.append(Detail(line: line, rank: rank)) }
        }
        add(facts.publisher?.truncated(to: max(12, width / 2)), rank: 5)
        add(facts.media, rank: 6)
        add(facts.points, rank: 4)
        if facts.story.isComment {
            add(facts.author, rank: 7)
        } else if !isNarrow {
            add(facts.author, rank: 0)
        }
        add(facts.age, rank: 7)
        add(facts.comments.map { [$0, facts.gainedComments].compactMap { $0 }.joined(by: .spaces(1)) }, rank: 5)
        add(facts.tags, rank: 3)
        add(facts.otherSite, rank: 2)
        add(site, rank: 2)
        if facts.story.isComment, !subject(of: facts.story).hasSuffix(facts.story.title) {
            add(Line("on " + facts.story.title, .detail).truncated(to: width / 2), rank: 0)
        }
        add(facts.savedMark, rank: 6)
        add(facts.readMark, rank: 1)
        add(facts.reason?.truncated(to: width), rank: 8)
        while details.map(\.line).dottedWidth > width, let lowest = details.map(\.rank).min() {
            details.removeAll { $0.rank == lowest }
        }
        return details.map(\.line).dotted
    }

    private func oneLine(_ facts: RowFacts, titleRole: Role) -> Line {
        let columns = numberColumns(facts)
        let room = width - columns.width
        var line = Line(facts.story.title, titleRole)
        if let passage = passage(of: facts.story) {
            let start = facts.story.isComment ? Line(facts.story.author ?? "", titleRole) : line.truncated(to: room / 3)
            line = start + .spaces(2) + Line(passage)
        }
        // A recording's kind and length matter more than the end of its title.
        line = line.truncated(to: room - min(room / 2, facts.media.map { $0.width + 2 } ?? 0))

        // The site follows the title directly, so that it stays put while marks come and go.
        let marks = [facts.media, facts.savedMark, facts.gainedComments].compactMap { $0 }.map { .spaces(1) + $0 }
            .joined(by: Line())
        if let origin = facts.reason ?? facts.publisher ?? facts.site,
            line.width + 2 + origin.width + marks.width < room
        {
            line += .spaces(2) + origin
        }
        let notes = [facts.tags, facts.otherSite, move(of: facts.story.id)].compactMap { $0 }.map { .spaces(2) + $0 }
        for extra in [marks] + notes where line.width + extra.width < room {
            line += extra
        }
        return line.padded(to: room) + columns
    }

    /// Returns the numeric columns that fit beside the title. Numbers align whether their noun is singular or plural.
    private func numberColumns(_ facts: RowFacts) -> Line {
        func column(_ line: Line?, count: Int?, noun: String) -> Line {
            guard let line else { return .spaces(6 + noun.count) }
            let number = String(count ?? 0)
            return (.spaces(5 - number.count) + line).clipped(to: 6 + noun.count).padded(to: 6 + noun.count)
        }
        var columns = width >= Self.narrowestWithAge ? (facts.age ?? Line()).rightAligned(in: 9) : Line()
        guard feed.has(.hasDiscussions) else { return columns }
        if width >= Self.narrowestWithComments {
            columns = column(facts.comments, count: facts.commentCount, noun: "comments") + columns
        }
        if width >= Self.narrowColumns {
            columns = column(facts.points, count: facts.story.score, noun: "points") + columns
        }
        return columns
    }

    /// Returns the excerpt that a search matched, or else the start of a comment.
    private func passage(of story: Story) -> String? {
        snapshot.excerpts[story.id]?.text.nonEmpty ?? story.commentStart
    }

    private func excerpt(of story: Story, _ role: Role) -> [Line] {
        guard let text = passage(of: story) else { return [] }
        return Line.wrapping(text, role, to: width).shortened(toRows: Self.excerptLines, width: width)
    }

    private func titleRole(of story: Story, isRead: Bool, isSelected: Bool) -> Role {
        if alerted.contains(story.id) { return .alert }
        if isRead { return .readTitle }
        if isSelected { return .selection }
        return snapshot.unseen.contains(story.id) ? .unseenTitle : .title
    }

    private func label(of row: FeedRow, story: Story?) -> Line {
        guard gutter > 0 else { return Line() }
        let text: String? =
            switch feed.order {
            case .ranked: String(row.rank)
            case .reachedFrontPage: context.snapshot.marks[row.id].bestRank.map { "#\($0)" }
            case .newestFirst, .sections, .unlabelled: story?.time.map(context.time.timeOrDay)
            }
        return Line(text ?? "", .detail).rightAligned(in: gutter - 1).padded(to: gutter)
    }

    private func sign(of id: StoryID) -> Line {
        if alerted.contains(id) { return Line("!", .alert) }
        return snapshot.unseen.contains(id) ? Line("●", .fresh) : Line()
    }

    private func move(of id: StoryID) -> Line? {
        guard let move = snapshot.moves[id], move.until > context.time.now.instant else { return nil }
        let places = min(99, abs(move.places))
        if move.places > 0 {
            return Line("▲\(places)", .fresh, until: move.until)
        }
        return Line("▼\(places)", .detail, until: move.until)
    }
}
