import NewsbellModel
import NewsbellPlatform

/// Finds where a link is discussed.
package protocol DiscussionFinder: Sendable {
    /// The service whose stories are found.
    var site: ServiceID { get }

    /// Returns the stories that have this link. The link's secrets are never sent.
    func stories(withLink url: String) async -> Result<[Story], Failure>
}

/// A service with discussions. Each one is either a `PostByPostSource` or a `WholeThreadSource`.
package protocol DiscussionSource: Sendable {
    func story(ofDiscussion id: PostID, validator: String?) async -> Fetched<Story>

    /// The failure to report for an id that the service does not know.
    func failure(forUnknown post: PostID) -> Failure
}

/// A service that sends a discussion in one reply.
package protocol WholeThreadSource: DiscussionSource {
    /// How often an open discussion is fetched.
    var period: Seconds { get }

    /// A preview has the urgency `background`. Unless a refresh is demanded, the reply may be up to a period old.
    func thread(_ id: PostID, urgency: PollRequest.Urgency) async -> Fetched<WholeThread>
    /// Returns the story of a post that a link names. If the post is a comment, the reference names that too.
    func place(of post: PostID) async -> Result<PostReference, Failure>
}

package struct WholeThread: Sendable {
    package let story: Story
    package let comments: [Comment]

    package init(story: Story, comments: [Comment]) {
        self.story = story
        self.comments = comments
    }
}

/// A service that sends each comment in a reply of its own.
package protocol PostByPostSource: DiscussionSource {
    func comment(_ id: PostID, validator: String?) async -> Fetched<Comment>

    /// The posts that changed lately, in any discussion. This is only a hint, and can miss some.
    func changedPosts(validator: String?) async -> Fetched<[PostID]>

    /// Streams updates of `changedPosts`. The signals end when the connection does.
    func signalsOfChangedPosts() -> AsyncStream<StreamSignal<[PostID]>>

    /// Called when the stream of changed posts has gone silent.
    func dropConnections()

    /// The highest post number on the service.
    func newestNumber() async -> Fetched<Int>
}
