import NewsbellPlatform
import NewsbellText

package struct Alert: Equatable, Sendable {
    package enum Reason: String, Sendable { case rule, comments, reply }

    /// A story has at most one alert for each reason.
    package struct Subject: Hashable, Sendable {
        package let story: StoryID
        let reason: Reason
    }

    package let story: StoryID
    package let reason: Reason
    package let at: Timestamp
    /// The text of the rule that raised the alert, if known.
    package var rule: String?
    package var newComments: Int = 0
    package var isVisited: Bool = false
    /// Raised by a process that could not ring, so another process may still ring for it.
    package var isSilent: Bool = false

    package init(story: StoryID, reason: Reason, at: Timestamp) {
        self.story = story
        self.reason = reason
        self.at = at
    }

    package var subject: Subject { Subject(story: story, reason: reason) }

    package var cause: String {
        switch reason {
        case .rule: rule ?? "a rule"
        case .comments: newComments.counting("new comment")
        case .reply: "a reply to you"
        }
    }

    package func headline(for story: Story) -> String {
        switch reason {
        case .rule: story.commentStart.map { "\(story.author ?? "A comment"): \($0.limited(to: 200))" } ?? story.title
        case .reply: "\(story.author ?? "Someone") replied: \(story.commentStart?.limited(to: 200) ?? story.title)"
        case .comments: "\(newComments.counting("new comment")): \(story.title)"
        }
    }
}
