import NewsModel
import Screens
import Text

/// Prints stories and failures, in the same way for every command.
struct Reporter: Sendable {
    let dependencies: Dependencies

    func print(_ story: Story) {
        Console.print(dependencies.invocation.wantsJSON ? Self.json(story).text : line(story))
    }

    func complain(of failure: Failure, about subject: String) {
        guard failure.isOutage else { return Console.complain(failure.sentence) }
        let pauseEnd = failure.pauseEnd.map { " until \(dependencies.time.exactTime(of: $0))" } ?? ""
        Console.complain("cannot get \(subject): \(failure.sentence)\(pauseEnd)")
    }

    func complain(_ message: Message) {
        Console.complain(dependencies.configuration.keymap.text(of: message))
    }

    /// Says what is wrong with the store, if this run has used it and anything is. Returns whether all is well.
    @discardableResult
    func checkStore() -> Bool {
        guard let warning = dependencies.store.warning else { return true }
        Console.complain(warning)
        return false
    }

    private static func json(_ story: Story) -> JSON {
        JSON(fields: [
            "id": JSON(story.id.key),
            "title": JSON(story.title),
            "url": JSON(story.url),
            "by": JSON(story.author),
            "time": JSON(story.time),
            "score": JSON(story.score),
            "comments": JSON(story.comments),
        ])
    }

    /// One line, so that `grep` and `head` work on whole stories.
    private func line(_ story: Story) -> String {
        let age = story.time.map { dependencies.time.age(of: $0).text }
        var details = [story.publisher, story.score?.counting("point"), story.author, age].compactMap { $0 }
        if let comments = story.comments, comments > 0 {
            details.append(comments.counting("comment"))
        }
        let summary = details.isEmpty ? nil : "(\(details.joined(separator: " · ")))"
        return [story.title, summary, story.link].compactMap { $0 }.joined(separator: "  ")
    }
}
