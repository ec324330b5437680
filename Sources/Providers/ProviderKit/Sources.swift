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
    /// True for a rate-limited service. The reader then fetches only followed stories singly.
    var isCostly: Bool { get }

    func story(_ id: StoryID, validator: String?) async -> Fetched<Story>

    /// Returns the recently changed stories. The list is only a hint, and can miss some. A service without hints
    /// returns `forgotten`.
    func changedStories(validator: String?) async -> Fetched<[StoryID]>

}

extension StorySource {
    package var isCostly: Bool { false }

    package func changedStories(validator: String?) async -> Fetched<[StoryID]> { .forgotten }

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
