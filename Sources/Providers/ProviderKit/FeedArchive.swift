import NewsbellModel
import NewsbellPlatform

/// The stored entries and states of web feeds, shared by all panes. A feed goes by its address, with any password
/// masked.
package protocol FeedArchive: Sendable {
    func states() async -> [String: FeedRecord]

    /// Shows `choose` the states, and notes that those it picks are being fetched, all in one transaction.
    func claim(at time: Timestamp, choose: @escaping @Sendable ([String: FeedRecord]) -> [String]) async -> [String]

    /// Stores what a fetch has found. `changes` is shown the entries that the feed has had.
    /// - Returns: Why that could not be stored, or nil.
    func store(_ record: FeedRecord, for feed: String, changes: (@Sendable ([EntryIdentity]) -> EntryChanges)?) async
        -> String?

    /// The newest entries of these feeds. Nil if nothing has been stored since that revision.
    func newest(in feeds: [String], limit: Int, unlessAt revision: Int?) async -> EntryList?

    func entry(_ key: String) async -> ArchivedEntry?

    /// For each feed, how many of its entries have neither one of these keys nor one of these links.
    func unreadCounts(readKeys: [String], readLinks: [String]) async -> [String: Int]
}

/// What is known of one feed from its last fetches.
package struct FeedRecord: Equatable, Sendable {
    package var title: String?
    /// Where it has moved for good, without any password.
    package var movedTo: String?
    package var etag: String?
    package var lastModified: String?
    /// Of the last body, for servers that never say that nothing has changed.
    package var bodyHash: String?
    package var checkedAt: Timestamp?
    /// When its entries were last known to be current.
    package var confirmedAt: Timestamp?
    /// When a pane began a fetch that has not ended yet.
    package var claimedAt: Timestamp?
    /// The time between polls that the feed asks for.
    package var suggestedInterval: Seconds = 0
    /// Its host has asked to be left alone until then.
    package var pausedUntil: Timestamp?
    package var error: String?
    /// In a row.
    package var failures: Int = 0
    /// The last failure was before any reply, so it may be this machine's network that is down.
    package var wasUnreachable: Bool = false
    package var isGone: Bool = false

    package init() {}
}

/// What tells one stored entry from another.
package struct EntryIdentity: Equatable, Sendable {
    package var key: String = ""
    package var guid: String?
    /// The key of its link's `StoryID`.
    package var link: String?
    package var title: String = ""
    /// As the feed gave it.
    package var statedTime: Int?
    /// Of all that is shown of it.
    package var contentHash: String = ""

    package init() {}
}

package struct EntryChanges: Sendable {
    /// The new and the changed. A changed one keeps its time.
    package var writes: [(identity: EntryIdentity, story: Story)] = []
    /// The keys of all that the feed has now. They are never pruned.
    package var current: Set<String> = []

    package init() {}
}

package struct EntryList: Sendable {
    package struct Row: Sendable {
        package let key: String
        /// Higher for one that was stored later.
        package let order: Int
        package let feed: Int
        package let link: String?
        /// It was in its feed when that was first read.
        package let isFromFirstLoad: Bool

        package init(key: String, order: Int, feed: Int, link: String?, isFromFirstLoad: Bool) {
            self.order = order
            self.key = key
            self.feed = feed
            self.link = link
            self.isFromFirstLoad = isFromFirstLoad
        }
    }

    package let rows: [Row]
    package let revision: Int

    package init(rows: [Row], revision: Int) {
        self.rows = rows
        self.revision = revision
    }
}

package struct ArchivedEntry: Sendable {
    package let story: Story
    package let feed: String

    package init(story: Story, feed: String) {
        self.story = story
        self.feed = feed
    }
}
