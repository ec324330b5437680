import Feeds
import Screens
import Text

extension Story {
    var json: JSON {
        JSON(fields: [
            "id": JSON(id.text), "title": JSON(title), "url": JSON(url), "by": JSON(author), "time": JSON(time),
            "score": JSON(score), "comments": JSON(comments),
        ])
    }

    /// One line, so that `grep` and `head` work on whole stories.
    func line(at moment: Moment) -> String {
        let details = [
            publisher, score?.counting("point"), author, time.map { moment.age(of: $0).text },
            comments.flatMap { $0 > 0 ? $0.counting("comment") : nil },
        ].compactMap { $0 }
        return [title, details.isEmpty ? nil : "(\(details.joined(separator: " · ")))", link].compactMap { $0 }.joined(
            separator: "  ")
    }
}

extension Wiring {
    func print(_ story: Story) {
        Console.print(invocation.wantsJSON ? story.json.text : story.line(at: moment))
    }
}
