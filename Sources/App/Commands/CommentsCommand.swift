import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText
import NewsbellWidgets

/// Prints a discussion. Printing is not a visit, so a stored copy is used only when the service cannot be reached.
struct CommentsCommand: Sendable {
    let dependencies: Dependencies

    let id: StoryID
    private var name: String { dependencies.services.catalog.name(of: id) }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    func run() async -> Bool {
        // A service that sends whole threads cannot start one at a comment.
        guard let source = dependencies.services.discussions(of: id.service) as? any WholeThreadSource else {
            return await printDiscussion()
        }
        switch await source.place(of: id.post) {
        case .success(let story):
            return await CommentsCommand(dependencies: dependencies, id: story.id).printDiscussion()
        case .failure(let failure):
            reporter.complain(of: failure, about: "item \(name)")
            return false
        }
    }

    private func printDiscussion() async -> Bool {
        guard let discussion = await discussion(), let story = discussion.story else { return false }
        if dependencies.invocation.wantsJSON {
            printJSON(of: discussion, story: story)
        } else {
            printText(of: discussion)
        }
        let failures = discussion.commentFailures
        if let failure = failures.first {
            reporter.complain(of: failure, about: failures.count.counting("comment"))
        }
        if discussion.isCutShort {
            Console.complain("the discussion is too long; only its start is printed")
        }
        return failures.isEmpty && !discussion.isCutShort
    }

    /// Prints the failure if the discussion cannot be loaded.
    private func discussion() async -> DiscussionSnapshot? {
        guard let source = dependencies.services.discussions(of: id.service) else { return nil }
        if let visit = await storedThread(), let storedAt = visit.storedAt {
            let answer = await dependencies.waiting(withCopy: true) {
                await source.story(ofDiscussion: id.post, validator: nil)
            }
            if case .failed(let failure) = answer ?? .failed(.tooSlow) {
                reporter.complain(of: failure, about: "item \(name)")
                reporter.noteCopy(from: storedAt)
                return DiscussionSnapshot(id: id, stored: visit)
            }
        }
        let fetched = await DiscussionViewModel.loadOnce(id, from: source, store: nil, clock: dependencies.clock)
        if fetched?.story == nil {
            reporter.complain(of: fetched?.failure ?? source.failure(forUnknown: id.post), about: "item \(name)")
        }
        return fetched
    }

    private func storedThread() async -> Visit? {
        dependencies.library.exists ? await dependencies.library.thread(from: id) : nil
    }

    private func printText(of discussion: DiscussionSnapshot) {
        let painter = CommentPainter(
            discussion: discussion, commentCount: discussion.commentCount, time: dependencies.time, page: .printed,
            documents: DocumentViewCache())
        print(painter.storyBlock)
        for row in discussion.rows {
            print(painter.printedBlock(of: row))
        }
    }

    private func print(_ block: ThreadBlock) {
        Console.print(block.allLines.map(\.text.withoutTrailingSpace).joined(separator: "\n"))
    }

    private func printJSON(of discussion: DiscussionSnapshot, story: Story) {
        if let removal = story.removal {
            Console.complain("item \(name) is \(removal.rawValue)")
        }
        for row in discussion.rows {
            let json = JSON(fields: [
                "id": JSON(row.id.description),
                "parent": JSON(row.depth == 0 ? name : row.parent.description),
                "depth": JSON(row.depth),
                "by": JSON(row.comment?.author),
                "time": JSON(row.comment?.time),
                "text": JSON(row.comment?.text.plainText),
            ])
            Console.print(json.text)
        }
    }
}
