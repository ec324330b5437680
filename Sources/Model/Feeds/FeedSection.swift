import NewsbellText

/// A heading in a feed, and the stories below it.
package struct FeedSection: Equatable, Sendable {
    package let title: String
    package let ids: [StoryID]
    /// Why the section is empty or out of date.
    package let note: Message?
    package let hasFailed: Bool

    package init(title: String, ids: [StoryID], note: Message?, hasFailed: Bool) {
        self.title = title
        self.ids = ids
        self.note = note
        self.hasFailed = hasFailed
    }
}
