import NewsbellModel
import NewsbellPlatform

/// How much the next round with the server has to do.
package enum ServerStage: Int, Sendable {
    /// Comparing the unread and the saved entries is enough.
    case current
    /// Entries that are read on the server are needed too, as at the first sync.
    case listing
    /// Like `listing`, and one side may have lost marks, so a mark on either side counts.
    case merging
}

/// How syncing with the server stands. All processes share it.
package struct ServerStatus: Equatable, Sendable {
    package var triedAt: Timestamp?
    package var error: String?
    package var progress: RefreshProgress?
    /// The marks and the changes of subscription that have yet to be sent.
    package var waitingCount: Int = 0
    /// The subscriptions that the server has refused, each with its reason.
    package var refusals: [String] = []
    /// Changes whenever the server's feeds do.
    package var feedsVersion: Int = 0

    package init() {}
}

/// A subscription as the server lists it.
package struct ListedFeed: Equatable, Sendable {
    /// The server's id of the feed.
    package let stream: String
    /// The server's address of the feed, with any secret masked.
    package let url: String
    package let title: String?
    package let groups: [String]
    /// The name for a feed that the library meets for the first time: that of its local twin, or else `url`.
    package var address: String

    package init(stream: String, url: String, title: String?, groups: [String]) {
        self.stream = stream
        self.url = url
        self.title = title
        self.groups = groups
        address = url
    }
}

/// An entry as the server gives it.
package struct ServerItem: Sendable {
    package let id: Int
    package let stream: String
    /// Tells this entry from another that a restored server has given the same id.
    package let signature: String
    /// The library chooses the story's key and publisher.
    package let story: Story
    package let marks: Set<SyncedMark>

    package init(id: Int, stream: String, signature: String, story: Story, marks: Set<SyncedMark>) {
        self.id = id
        self.stream = stream
        self.signature = signature
        self.story = story
        self.marks = marks
    }
}

/// The ids of the server's entries.
package struct ServerLists: Sendable {
    package var unread: [Int] = []
    package var saved: [Int] = []
    /// Nil unless the stage calls for it.
    package var all: [Int]?

    package init() {}
}

/// A change of one mark that the server has to make.
package struct MarkEdit: Hashable, Sendable {
    package let mark: SyncedMark
    package let isSet: Bool
}

/// What follows from comparing some of the server's entries with the library.
package struct Comparison: Sendable {
    /// The ids of the entries that need each edit.
    package var edits: [MarkEdit: [Int]] = [:]
    package var tally: SyncTally = SyncTally()
    /// The server has lost or replaced entries. Nothing was applied, and the round has to start again.
    package var isServerRestored: Bool = false
}
