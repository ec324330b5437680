import NewsbellModel

/// What the user has read, saved or downloaded. It needs no network.
package protocol ReadingMemory: Sendable {
    /// The stories that were opened or read, latest first.
    func history(limit: Int) async -> Result<[Story], Failure>

    /// The stories that were downloaded and are still kept, latest first.
    func downloads() async -> [Story]

    /// The discussion of a story that has this link, however it is spelled.
    func discussion(ofLink url: String) async -> DiscussionLink?

    /// The stories that have all the words, best first. The words are never taken as syntax.
    func search(_ words: String, lastWordIsUnfinished: Bool, limit: Int) async -> Result<[Finding], Failure>
}

extension Listing {
    /// It marks the lists that must go when the history is forgotten.
    package static let editionFromMemory: String = "from the memory"
}

package struct Finding: Sendable {
    package let story: Story
    package let excerpt: Excerpt

    package init(story: Story, excerpt: Excerpt) {
        self.story = story
        self.excerpt = excerpt
    }
}
