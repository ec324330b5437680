import Feeds
import Screens
import Store
import Text

/// Prints a discussion. Printing is not a visit, so the store is left out of it.
struct CommentsCommand: Sendable {
    private static let columns: Int = 100

    let wiring: Wiring

    func run() async -> Bool {
        let id = wiring.invocation.discussion
        let (snapshots, continuation) = AsyncStream.makeStream(
            of: DiscussionSnapshot.self, bufferingPolicy: .bufferingNewest(1))
        let viewModel = DiscussionViewModel(
            id: id, items: wiring.services.hackerNews, store: SQLiteStore(path: nil), clock: wiring.clock
        ) {
            continuation.yield($0)
        }
        await viewModel.start(story: nil)
        guard let discussion = await snapshots.first(where: \.isLoaded) else { return false }
        await viewModel.stop()
        guard let story = discussion.story else {
            wiring.complain(of: discussion.failure ?? .noSuchItem(id), about: "item \(id)")
            return false
        }
        if wiring.invocation.wantsJSON {
            for row in discussion.rows { Console.print(Self.json(row).text) }
        } else {
            printText(of: discussion, story: story)
        }
        let failures = discussion.commentFailures
        if let failure = failures.first { wiring.complain(of: failure, about: failures.count.counting("comment")) }
        if discussion.isCutShort { Console.complain("the discussion is too long; only its start is printed") }
        return failures.isEmpty && !discussion.isCutShort
    }

    private func printText(of discussion: DiscussionSnapshot, story: Story) {
        let painter = CommentPainter(
            discussion: discussion, moment: wiring.moment, columns: Self.columns, isPrinting: true)
        let lines =
            painter.storyLines(isSelected: false)
            + discussion.rows.flatMap { painter.lines($0, isFolded: false, isSelected: false) }
        for line in lines {
            let text = line.text.dropFirst(2)
            Console.print(String(text.dropLast(text.reversed().prefix { $0 == " " }.count)))
        }
    }

    private static func json(_ row: CommentRow) -> JSON {
        JSON(fields: [
            "id": JSON(String(row.id)), "parent": JSON(String(row.parent)), "depth": JSON(row.depth),
            "by": JSON(row.comment?.author),
            "time": JSON(row.comment?.time), "text": JSON(row.comment?.text.plainText),
        ])
    }
}
