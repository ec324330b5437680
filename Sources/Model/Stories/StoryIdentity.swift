import NewsbellText

/// What a mark needs to know of a story, to find the other stories that it also applies to.
///
/// Stories with the same link are one article, so reading one reads all. Hiding one hides only those without a
/// discussion, since a discussion is more than its link. A comment has no link of its own, and neither has an entry
/// whose feed gives several entries the same link.
package struct StoryIdentity: Hashable, Sendable {
    package let id: StoryID
    /// See `linkHash`.
    package let link: String?
    package let hasDiscussion: Bool

    /// For a story that is listed but not loaded. Only services with discussions list such stories.
    package init(unloaded id: StoryID) {
        self.id = id
        link = nil
        hasDiscussion = true
    }

    package init(_ story: Story) {
        id = story.id
        link = story.isComment ? nil : story.url?.linkHash
        hasDiscussion = story.discussion != nil
    }
}

extension Story {
    package var identity: StoryIdentity { StoryIdentity(self) }
}

extension String {
    /// A hash that is equal for all spellings of one web address. Nil if this is no web address.
    package var linkHash: String? {
        WebAddress(self).map { StableHash(of: $0.identity).text }
    }
}
