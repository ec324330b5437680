import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellText

/// Prints stories, in the same way for every command.
struct StoryPrinter: Sendable {
    let dependencies: Dependencies
    let marks: Marks

    func print(_ story: Story, excerpt: Excerpt? = nil) async {
        guard dependencies.invocation.wantsJSON else { return Console.print(line(story, excerpt: excerpt)) }
        Console.print(await dependencies.json(of: story, marks: marks, excerpt: excerpt).text)
    }

    /// One line, so that `grep` and `head` work on whole stories.
    private func line(_ story: Story, excerpt: Excerpt?) -> String {
        let age = story.time.map { dependencies.time.age(of: $0).text }
        var details = [story.publisher, story.media?.summary, story.score?.counting("point"), story.author, age]
            .compactMap { $0 }
        if let comments = story.comments, comments > 0 {
            details.append(comments.counting("comment"))
        }
        details += story.tags
        if dependencies.configuration.firstFeed == .alerts, let alert = marks.latestAlert(for: story.id) {
            details.append("alert: " + alert.cause)
        }
        if story.id.key != story.link {
            details.append("id " + dependencies.services.catalog.name(of: story.id))
        }
        let summary = details.isEmpty ? nil : "(\(details.joined(separator: " · ")))"
        let passage = excerpt?.text.nonEmpty ?? story.commentStart?.limited(to: 300)
        return [story.title, passage.map { "“\($0)”" }, summary, story.link].compactMap { $0 }.joined(separator: "  ")
    }
}
