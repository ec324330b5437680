import Articles
import NewsModel
import Screens
import Store
import Text

/// Prints stories, in the same way for every command.
struct StoryPrinter: Sendable {
    private let dependencies: Dependencies
    private let marks: Marks

    /// It reads the marks, if they are to be printed.
    init(dependencies: Dependencies) {
        self.dependencies = dependencies
        let needsMarks = dependencies.invocation.wantsJSON && dependencies.hasStore
        marks = needsMarks ? dependencies.store.recall(.feeds([])).marks : Marks()
    }

    func print(_ story: Story) async {
        Console.print(dependencies.invocation.wantsJSON ? await json(story).text : line(story))
    }

    private func json(_ story: Story) async -> JSON {
        let text = story.body == .inStore ? await dependencies.store.text(of: story.id) : story.text
        return JSON(fields: [
            "id": JSON(story.id.key),
            "title": JSON(story.title),
            "url": JSON(story.url),
            "by": JSON(story.author),
            "time": JSON(story.time),
            "score": JSON(story.score),
            "comments": JSON(story.comments),
            "site": JSON(story.site),
            "text": JSON(text.map { OwnText($0).document.plainText }),
            "read": JSON(marks.isRead(story)),
            "saved": JSON(marks.saved[story.id] != nil),
        ])
    }

    /// One line, so that `grep` and `head` work on whole stories.
    private func line(_ story: Story) -> String {
        let age = story.time.map { dependencies.time.age(of: $0).text }
        var details = [story.publisher, story.score?.counting("point"), story.author, age].compactMap { $0 }
        if let comments = story.comments, comments > 0 {
            details.append(comments.counting("comment"))
        }
        if story.id.key != story.link {
            details.append("id \(story.id.key)")
        }
        let summary = details.isEmpty ? nil : "(\(details.joined(separator: " · ")))"
        return [story.title, summary, story.link].compactMap { $0 }.joined(separator: "  ")
    }
}
