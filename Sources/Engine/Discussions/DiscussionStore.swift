import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// Keeps discussions for the next visit, which may be offline.
package protocol DiscussionStore: Sendable {
    func visit(to discussion: StoryID) async -> Visit?
    /// Returns at once and writes in the background.
    func keep(_ discussion: StoredDiscussion)
}

extension Library: DiscussionStore {}

extension DiscussionSnapshot {
    /// Creates a snapshot from a stored visit. Nil if the visit has no story.
    package init?(id: StoryID, stored visit: Visit) {
        guard let story = visit.story else { return nil }
        self.init(id: id, story: story)
        var thread = ThreadLoader(root: id.post, stored: visit.comments)
        thread.layOut(into: &self, stopsAtFirstGap: false, now: .distantPast)
        isLoaded = true
    }
}
