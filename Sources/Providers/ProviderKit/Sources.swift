import NewsbellModel

/// Provides the ordered ids of feeds, and any stories that come with them.
package protocol FeedSource: Sendable {
    func poll(_ request: PollRequest) async -> Poll

    /// Returns the signals of a live feed's event stream, which end when the connection does.
    func signals(for feed: Feed) -> AsyncStream<StreamSignal<[StoryID]>>

    /// Called when a stream has gone silent, which means that the other connections may be dead too.
    func dropConnections()

    /// Called while the first list is loading and the screen is empty.
    func prepareForFirstStories()
}

extension FeedSource {
    package func signals(for feed: Feed) -> AsyncStream<StreamSignal<[StoryID]>> {
        AsyncStream { $0.finish() }
    }

    package func dropConnections() {}
    package func prepareForFirstStories() {}
}

/// Fetches single stories. A validator from an earlier response makes a request conditional.
package protocol StorySource: Sendable {
    func story(_ id: StoryID, validator: String?) async -> Fetched<Story>

    /// Returns the recently changed stories. The list is only a hint, and can miss some. A service without hints
    /// returns `forgotten`.
    func changedStories(validator: String?) async -> Fetched<[StoryID]>

}

extension StorySource {
    package func changedStories(validator: String?) async -> Fetched<[StoryID]> { .forgotten }

}

/// Finds where a link is discussed.
package protocol DiscussionFinder: Sendable {
    /// The discussion with the most comments, if there are several.
    func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure>
}

/// Fetches the posts of one service's discussions.
package protocol DiscussionSource: Sendable {
    func story(ofDiscussion id: PostID, validator: String?) async -> Fetched<Story>
    func comment(_ id: PostID, validator: String?) async -> Fetched<Comment>
    /// The post's page on the web.
    func address(of post: PostID) -> String
    /// The post that a web page shows, if it is one of this service's.
    func post(atAddress address: String) -> PostID?
    /// The failure to report for an id that the service does not know.
    func failure(forUnknown post: PostID) -> Failure

    /// The posts that changed lately, in any discussion. This is only a hint, and can miss some.
    func changedPosts(validator: String?) async -> Fetched<[PostID]>
    /// Streams updates of `changedPosts`. The signals end when the connection does.
    func signalsOfChangedPosts() -> AsyncStream<StreamSignal<[PostID]>>
    /// Called when the stream of changed posts has gone silent.
    func dropConnections()
    /// The highest post number on the service, if it numbers its posts.
    func newestNumber() async -> Fetched<Int>
}

/// Defaults for a service without hints, whose discussions are kept fresh by refetching their stories.
extension DiscussionSource {
    package func changedPosts(validator: String?) async -> Fetched<[PostID]> { .forgotten }

    package func signalsOfChangedPosts() -> AsyncStream<StreamSignal<[PostID]>> {
        AsyncStream { $0.finish() }
    }

    package func dropConnections() {}
    package func newestNumber() async -> Fetched<Int> { .forgotten }
}

package enum Fetched<Value: Sendable>: Sendable {
    case found(Value, validator: String?)
    case unchanged
    case missing
    /// The service no longer has the value, so a retry is pointless.
    case forgotten
    case failed(Failure)

    /// The reason that no value came. A story that is listed but missing counts as not published yet.
    package var failure: Failure? {
        switch self {
        case .found, .unchanged, .forgotten: nil
        case .missing: .notPublishedYet
        case .failed(let failure): failure
        }
    }

    package func map<Other>(_ transform: (Value) -> Other) -> Fetched<Other> {
        switch self {
        case .found(let value, let validator): .found(transform(value), validator: validator)
        case .unchanged: .unchanged
        case .missing: .missing
        case .forgotten: .forgotten
        case .failed(let failure): .failed(failure)
        }
    }
}
