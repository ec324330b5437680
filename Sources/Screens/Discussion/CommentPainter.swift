import Feeds
import Text

/// Draws a discussion's story and comments, each with a blank line after it.
package struct CommentPainter {
    private let discussion: DiscussionSnapshot
    private let moment: Moment
    private let size: Size

    /// On paper no header holds the title.
    private let isPrinting: Bool

    package init(discussion: DiscussionSnapshot, moment: Moment, columns: Int, isPrinting: Bool = false) {
        self.isPrinting = isPrinting
        (self.discussion, self.moment, size) = (discussion, moment, Size(columns: columns - 1, rows: 1))
    }

    package func storyLines(isSelected: Bool) -> [Line] {
        guard let story = discussion.story else { return [Line()] }
        let width = size.proseWidth
        var lines =
            isPrinting || story.title.cellWidth > size.columns - 1 ? Line.wrapping(story.title, .bold, to: width) : []
        lines += story.url.map { Line.wrapping($0, .link, to: width) } ?? []
        lines += story.byline(at: moment, width: width)
        if let text = story.text?.lines(width: width), !text.isEmpty { lines += [Line()] + text }
        if !discussion.pollOptions.isEmpty { lines += [Line()] + discussion.pollOptions.flatMap(pollLines) }
        let isEmpty = discussion.isLoaded && discussion.rows.isEmpty && discussion.failure == nil
        return lines.indented(by: Line.cursorBar(isSelected) + .spaces(1)) + [Line()]
            + (isEmpty ? [Line("  No comments yet.", .dim)] : [])
    }

    package func lines(_ row: CommentRow, isFolded: Bool, isSelected: Bool) -> [Line] {
        // Guides get at most a third of the width; past that, the heading gives the depth.
        let guide = size.columns < 60 ? "│" : "│ "
        let levels = min(row.depth, size.columns / 3 / guide.count)
        let guides = Line(String(repeating: guide, count: levels) + (levels > 0 && guide.count == 1 ? " " : ""), .dim)
        let width = Size(columns: size.columns - guides.width, rows: 1).proseWidth

        var heading = row.comment.map { [name(of: $0, in: row)] } ?? [Line(row.stub ?? "", .dim)]
        let hidden = row.descendants > 0 ? row.descendants.counting("reply", plural: "replies") + " hidden" : "folded"
        if isFolded { heading.append(Line("[\(hidden)]", .accent)) }
        if let time = row.comment?.time { heading.append(moment.ageLine(of: time)) }
        if levels < row.depth { heading.append(Line("level \(row.depth + 1)", .dim)) }
        let text = isFolded ? [] : row.comment?.text.lines(width: width) ?? []
        let lines = [heading.dotted.truncated(to: width)] + text
        return lines.indented(by: Line.cursorBar(isSelected) + .spaces(1) + guides) + [.spaces(2) + guides]
    }

    private func name(of comment: Comment, in row: CommentRow) -> Line {
        let isSubmitter = comment.author != nil && comment.author == discussion.story?.author
        return (discussion.isNew(row) ? Line("● new ", .strong) : Line()) + Line(comment.author ?? "unknown", .bold)
            + (isSubmitter ? Line(" [OP]", .accent) : Line())
    }

    private func pollLines(_ option: Comment) -> [Line] {
        guard !option.text.html.isEmpty else { return [Line("[option not loaded]", .dim)] }
        let votes = Line((option.votes ?? 0).counting("vote"), .accent).rightAligned(in: 10) + .spaces(2)
        return Line.wrapping(option.text.plainText.cleanedLine, to: size.proseWidth - votes.width).enumerated().map {
            ($0 == 0 ? votes : .spaces(votes.width)) + $1
        }
    }
}

extension Story {
    /// Who, when and how it fares, over as many lines as that takes.
    func byline(at moment: Moment, width: Int, withDate: Bool = false) -> [Line] {
        let texts = [publisher, score?.counting("point"), author, withDate ? time.map(moment.date) : nil]
        let parts =
            texts.map { $0.map { Line($0, .dim) } } + [
                time.map(moment.ageLine), comments.map { Line($0.counting("comment"), .dim) },
            ]
        return parts.compactMap { $0 }.flowed(to: width)
    }
}
