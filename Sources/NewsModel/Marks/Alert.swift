import Scheduling
import Text

package struct Alert: Equatable, Sendable {
    package enum Reason: String, Sendable { case rule, comments }

    /// A story has at most one alert for each reason.
    package struct Subject: Hashable, Sendable {
        let story: StoryID
        let reason: Reason
    }

    package let story: StoryID
    package let reason: Reason
    package let at: Timestamp
    /// The text of the rule that raised it, where that is known.
    package var rule: String?
    package var newComments: Int = 0
    package var isVisited: Bool = false
    /// Raised by a pane that could not ring, so that another may still ring for it.
    package var isSilent: Bool = false

    package init(story: StoryID, reason: Reason, at: Timestamp) {
        self.story = story
        self.reason = reason
        self.at = at
    }

    package var subject: Subject { Subject(story: story, reason: reason) }

    package var cause: String { reason == .comments ? newComments.counting("new comment") : rule ?? "a rule" }

    package func headline(for story: Story) -> String {
        switch reason {
        case .rule: story.title
        case .comments: "\(newComments.counting("new comment")): \(story.title)"
        }
    }
}
