import NewsbellModel

/// Gives feeds their ordered ids, and any stories that come with them.
package protocol FeedSource: Sendable {
    func poll(_ request: PollRequest) async -> Poll

    /// Signs of life and of change in a live feed. They end when the connection does.
    func signals(for feed: Feed) -> AsyncStream<StreamSignal<[StoryID]>>

    /// Called when a stream has gone silent, which means that the other connections may be dead too.
    func dropConnections()

    /// Called while a first list is on its way and nothing is on the screen.
    func prepareForFirstStories()
}

extension FeedSource {
    package func signals(for feed: Feed) -> AsyncStream<StreamSignal<[StoryID]>> {
        AsyncStream { $0.finish() }
    }

    package func dropConnections() {}
    package func prepareForFirstStories() {}
}

/// Gives single stories. A validator from an earlier answer makes a request conditional.
package protocol StorySource: Sendable {
    func story(_ id: StoryID, validator: String?) async -> Fetched<Story>

    /// The stories that changed lately. It is only a hint, and can miss some. A service that gives no hints answers
    /// `forgotten`.
    func changedStories(validator: String?) async -> Fetched<[StoryID]>

    /// The address that a story came from, if that is not its service's own.
    func origin(of id: StoryID) async -> String?
}

extension StorySource {
    package func changedStories(validator: String?) async -> Fetched<[StoryID]> { .forgotten }

    package func origin(of id: StoryID) async -> String? { nil }
}

/// Finds where a link is discussed.
package protocol DiscussionFinder: Sendable {
    /// The liveliest, if there are several.
    func discussion(ofLink url: String) async -> Result<DiscussionLink, Failure>
}

/// Gives the items of discussions. Their numbers grow with time.
package protocol DiscussionSource: Sendable {
    func story(ofDiscussion id: Int, validator: String?) async -> Fetched<Story>
    func comment(_ id: Int, validator: String?) async -> Fetched<Comment>

    /// The items that changed lately, in any discussion. It is only a hint, and can miss some.
    func changedItems(validator: String?) async -> Fetched<[Int]>

    /// The same as it changes. The signals end when the connection does.
    func signalsOfChangedItems() -> AsyncStream<StreamSignal<[Int]>>

    /// Called when that stream has gone silent.
    func dropConnections()

    /// The number of the newest item in any discussion.
    func newestItem() async -> Fetched<Int>

    /// The item's page on the web.
    func address(ofItem id: Int) -> String

    /// The item that a page on the web shows, if it is one of this service's.
    func item(atAddress address: String) -> Int?

    /// What to say of a number that the service does not know.
    func failure(forUnknownItem id: Int) -> Failure
}

package enum Fetched<Value: Sendable>: Sendable {
    case found(Value, validator: String?)
    case unchanged
    case missing
    /// The service no longer has it, and asking again is of no use.
    case forgotten
    case failed(Failure)

    /// Why nothing came. What is listed but missing counts as not published yet.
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
