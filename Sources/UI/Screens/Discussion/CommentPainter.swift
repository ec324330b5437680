import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// Draws a discussion's story and comments, for the screen or for printing.
package struct CommentPainter {
    package enum Page {
        case screen(columns: Int)
        /// Printed output includes the title, as there is no header, and never wraps a link.
        case printed
    }

    /// The view state that affects how a comment is drawn.
    struct Situation {
        var fold: ThreadFolds.State = .open
        var isNew: Bool = false
        var isMuted: Bool = false
        /// The number of new replies that the comment's fold hides.
        var hiddenNewCount: Int = 0
        /// The comment's parent, if the parent is off screen.
        var unseenParent: CommentRow?
        /// The next visible comment.
        var next: CommentRow?
    }

    private static let printedColumns: Int = 100
    /// The cursor and its space on the left, and one cell on the right.
    private static let margins: Int = 3

    /// The user's name, for marking their own comments.
    var ownName: String?
    var isFiltered: Bool = false
    private let discussion: DiscussionSnapshot
    private let commentCount: Int
    private let time: TimeFormatter
    private let documents: DocumentViewCache
    private let columns: Int
    private let isPrinted: Bool

    package init(
        discussion: DiscussionSnapshot, commentCount: Int, time: TimeFormatter, page: Page, documents: DocumentViewCache
    ) {
        self.discussion = discussion
        self.commentCount = commentCount
        self.time = time
        self.documents = documents
        switch page {
        case .screen(let screenColumns):
            columns = screenColumns
            isPrinted = false
        case .printed:
            columns = Self.printedColumns
            isPrinted = true
        }
    }

    package var storyBlock: ThreadBlock {
        var block = ThreadBlock()
        guard let story = discussion.story else { return block }
        let width = width(afterGuides: 0)
        block.heading = heading(of: story, width: width)
        block.text = story.text.map { documents.view(of: $0, key: discussion.id.post, width: width).lines } ?? []
        if !block.text.isEmpty {
            block.heading.append(Line())
        }
        if !discussion.pollOptions.isEmpty {
            block.closing = [Line()] + discussion.pollOptions.flatMap { pollLines(of: $0, width: width.prose) }
        }
        if let remark = remark(on: story) {
            block.gap += Line.wrapping(remark, .detail, to: width.prose)
        } else if !isPrinted, !discussion.rows.isEmpty {
            block.gap = [divider]
        }
        return block
    }

    package func printedBlock(of row: CommentRow) -> ThreadBlock {
        var block = block(of: row, Situation())
        block.gap = [block.guides]
        return block
    }

    func block(of row: CommentRow, _ situation: Situation) -> ThreadBlock {
        var block = ThreadBlock()
        block.guides = guides(depth: row.depth)
        let width = width(afterGuides: block.guides.width)
        block.heading = [headingParts(of: row, situation).dotted.truncated(to: width.prose)]
        block.text = situation.fold == .folded ? [] : text(of: row, width: width)
        if let next = situation.next {
            block.gap = [next.depth == 0 ? divider : guides(depth: min(row.depth, next.depth))]
        }
        return block
    }

    /// The lines of a comment's text, or of the story's for nil, that some of its blocks take.
    func textLines(of blocks: ClosedRange<Int>, in row: CommentRow?) -> Range<Int> {
        guard let text = row == nil ? discussion.story?.text : row?.comment?.text else { return 0..<0 }
        let view = documents.view(
            of: text, key: row?.id ?? discussion.id.post,
            width: width(afterGuides: guides(depth: row?.depth ?? 0).width))
        let ranges = view.blockLines.dropFirst(blocks.lowerBound).prefix(blocks.count)
        return (ranges.first?.lowerBound ?? 0)..<(ranges.last?.upperBound ?? 0)
    }

    /// The height of a comment's block, without drawing its heading.
    func height(of row: CommentRow, isFolded: Bool) -> Int {
        let textHeight = isFolded ? 0 : text(of: row, width: width(afterGuides: guides(depth: row.depth).width)).count
        return 1 + textHeight + 1
    }

    private func width(afterGuides guides: Int) -> DocumentView.Width {
        let room = columns - Self.margins - guides
        return DocumentView.Width(prose: min(room, ScreenContext.longestProseLine), links: isPrinted ? .max : room)
    }

    private func heading(of story: Story, width: DocumentView.Width) -> [Line] {
        let isCutInHeader = story.title.cellWidth > columns - 2
        var lines = isPrinted || isCutInHeader ? Line.wrapping(story.title, .pageTitle, to: width.prose) : []
        if let url = story.url {
            lines += DocumentView(link: url, width: width).lines
        }
        // A job posting shows no count, unless it does have comments.
        let count = story.comments == nil && commentCount == 0 ? nil : commentCount
        return lines + story.bylineParts(time: time, commentCount: count).flowed(to: width.prose)
    }

    private func remark(on story: Story) -> String? {
        if let removal = story.removal {
            return "This item is \(removal.rawValue)."
        }
        let hasNoComments = discussion.isLoaded && discussion.rows.isEmpty && discussion.failure == nil
        return hasNoComments ? (isFiltered ? "No comment matches the filter." : "No comments yet.") : nil
    }

    private func pollLines(of option: Comment, width: Int) -> [Line] {
        guard !option.text.html.isEmpty else { return [Line("[option not loaded]", .detail)] }
        let votes = Line((option.votes ?? 0).counting("vote"), .accent).rightAligned(in: 10) + .spaces(2)
        let lines = Line.wrapping(option.text.plainText.cleanedLine, to: width - votes.width)
        return lines.enumerated().map { index, line in (index == 0 ? votes : .spaces(votes.width)) + line }
    }

    /// The line between top-level comments.
    private var divider: Line {
        Line(String(repeating: "╌", count: max(0, width(afterGuides: 0).prose)), .frame)
    }

    private var hasNarrowGuides: Bool { columns <= 60 }

    /// Guides take at most a third of the width. For deeper comments, the heading states the depth.
    private func guideCount(depth: Int) -> Int {
        let guideWidth = hasNarrowGuides ? 1 : 2
        return min(depth, (columns - 1) / 3 / guideWidth)
    }

    private func guides(depth: Int) -> Line {
        var line = Line()
        for level in 0..<max(0, guideCount(depth: depth)) {
            line += Line(hasNarrowGuides ? "│" : "│ ", Role.guides[level % Role.guides.count])
        }
        return hasNarrowGuides && !line.isEmpty ? line + .spaces(1) : line
    }

    private func text(of row: CommentRow, width: DocumentView.Width) -> [Line] {
        guard let comment = row.comment else { return [] }
        return documents.view(of: comment.text, key: comment.id, width: width).lines
    }

    private func headingParts(of row: CommentRow, _ situation: Situation) -> [Line] {
        var parts = [row.comment.map { name(of: $0, isNew: situation.isNew) } ?? Line(row.stub ?? "", .detail)]
        if situation.isMuted {
            parts.append(Line("muted", .detail))
        }
        if situation.fold != .open {
            parts.append(Line(foldLabel(of: row, newCount: situation.hiddenNewCount), .accent))
        }
        if let posted = row.comment?.time {
            parts.append(time.ageLine(of: posted))
        }
        if guideCount(depth: row.depth) < row.depth {
            parts.append(Line("level \(row.depth + 1)", .detail))
        }
        if let parentAuthor = situation.unseenParent?.comment?.author {
            parts.append(Line("↳ " + parentAuthor, .detail))
        }
        return parts
    }

    private func foldLabel(of row: CommentRow, newCount: Int) -> String {
        guard row.descendants > 0 else { return "[folded]" }
        let hidden = row.descendants.counting("reply", plural: "replies") + " hidden"
        return newCount > 0 ? "[\(hidden), \(newCount) new]" : "[\(hidden)]"
    }

    private func name(of comment: Comment, isNew: Bool) -> Line {
        var line = isNew ? Line("● new ", .badge) : Line()
        if let ownName, comment.author == ownName {
            line += Line(ownName + " [you]", .ownAuthor)
        } else {
            line += Line(comment.author ?? "unknown", .author)
        }
        if comment.author != nil, comment.author == discussion.story?.author {
            line += Line(" [OP]", .accent)
        }
        return line
    }
}
