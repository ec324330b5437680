/// A subscription on the sync server.
package struct ServerFeed: Hashable, Sendable {
    /// The feed's name in the library, with any secret masked.
    package let address: String
    package var title: String?
    package var groups: [String]
    /// True while the server has been asked for the feed, and does not have it yet.
    package var isAwaited: Bool

    package init(address: String, title: String?, groups: [String], isAwaited: Bool = false) {
        self.address = address
        self.title = title
        self.groups = groups
        self.isAwaited = isAwaited
    }
}

/// A change of subscription that the server has yet to make. A request states the result, so a repeat does no harm.
package struct ServerRequest: Hashable, Sendable {
    package let feed: ServerFeed
    package let isRemoval: Bool

    package init(feed: ServerFeed, isRemoval: Bool) {
        self.feed = feed
        self.isRemoval = isRemoval
    }

    /// The requests that turn `old` into `new`.
    package static func all(from old: [ServerFeed], to new: [ServerFeed]) -> [ServerRequest] {
        let kept = Set(new.map(\.address))
        let unchanged = Set(old)
        return old.filter { !kept.contains($0.address) }.map { ServerRequest(feed: $0, isRemoval: true) }
            + new.filter { !unchanged.contains($0) }.map { ServerRequest(feed: $0, isRemoval: false) }
    }
}

extension [ServerFeed] {
    package mutating func apply(_ request: ServerRequest) {
        var feed = request.feed
        if request.isRemoval {
            removeAll { $0.address == feed.address }
        } else if let index = firstIndex(where: { $0.address == feed.address }) {
            self[index].title = feed.title ?? self[index].title
            self[index].groups = feed.groups.isEmpty ? self[index].groups : feed.groups
        } else {
            feed.isAwaited = true
            append(feed)
        }
    }
}
