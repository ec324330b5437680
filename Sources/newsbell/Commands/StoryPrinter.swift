import NewsModel
import Screens
import Store
import Text

/// Prints stories, in the same way for every command.
struct StoryPrinter: Sendable {
    private let dependencies: Dependencies
    private let marks: Marks

    /// It reads the marks.
    init(dependencies: Dependencies) {
        self.dependencies = dependencies
        marks = dependencies.hasStore ? dependencies.store.recall(.marksAlone).marks : Marks()
    }

    /// Prints it unless it is muted or hidden there, and returns whether it did.
    @discardableResult
    func print(_ story: Story, in feed: Feed) async -> Bool {
        guard dependencies.configuration.feeds.shows(story, in: feed, marks: marks) else { return false }
        Console.print(
            dependencies.invocation.wantsJSON
                ? await dependencies.json(of: story, marks: marks).text : line(story, in: feed))
        return true
    }

    /// One line, so that `grep` and `head` work on whole stories.
    private func line(_ story: Story, in feed: Feed) -> String {
        let age = story.time.map { dependencies.time.age(of: $0).text }
        var details = [story.publisher, story.score?.counting("point"), story.author, age].compactMap { $0 }
        if let comments = story.comments, comments > 0 {
            details.append(comments.counting("comment"))
        }
        if feed == .alerts, let alert = marks.latestAlert(for: story.id) {
            details.append("alert: " + alert.cause)
        }
        if story.id.key != story.link {
            details.append("id \(story.id.key)")
        }
        let summary = details.isEmpty ? nil : "(\(details.joined(separator: " · ")))"
        return [story.title, summary, story.link].compactMap { $0 }.joined(separator: "  ")
    }
}
