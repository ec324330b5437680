import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// What is known of one web feed from its last fetches. Times are on the wall clock, since all processes share them.
package struct FeedRecord: Equatable, Sendable {
    package var title: String?
    /// The target of a permanent redirect, without any secret.
    package var movedTo: String?
    package var etag: String?
    package var lastModified: String?
    /// A hash of the last body, for servers that never answer 304.
    package var bodyHash: String?
    package var checkedAt: Timestamp?
    /// When the entries were last known to be current.
    package var confirmedAt: Timestamp?
    /// When the feed was last asked for in full, with no validator or move trusted.
    package var fetchedWholeAt: Timestamp?
    /// The bytes of the last body.
    package var size: Int = 0
    /// When a process began a fetch that has not ended yet.
    package var claimedAt: Timestamp?
    /// The time between polls that the feed asks for.
    package var suggestedInterval: Seconds = 0
    /// The end of a pause that the feed's host has asked for.
    package var pausedUntil: Timestamp?
    package var error: String?
    /// Failures in a row.
    package var failures: Int = 0
    package var failingSince: Timestamp?
    /// The last failure came before any reply, so this machine's network may be down.
    package var wasUnreachable: Bool = false
    package var isGone: Bool = false

    /// After this time, a process that claimed a feed is taken to have quit.
    package static let claimLength: Seconds = .minute

    package init() {}
}

/// The fields that tell one entry of a feed from another.
package struct EntryFingerprint: Equatable, Sendable {
    /// The key of the entry's `StoryID`.
    package var key: String = ""
    package var guid: String?
    /// See `linkHash`.
    package var link: String?
    package var title: String = ""
    /// The date as the feed gave it.
    package var statedTime: Int?
    /// A hash of everything else that is shown of the entry.
    package var contentHash: String = ""

    package init() {}

    /// A hash that names the entry in another reader's list of what was read: of the guid, the link or the title.
    package var readKey: String { guid.map { StableHash(of: $0).text } ?? link ?? StableHash(of: title).text }

    /// A hash of the feed's address and of all that tells the entry from others.
    package func hash(in feed: String) -> StableHash {
        StableHash(of: feed, guid, link, title, statedTime.map(String.init))
    }
}

extension StableHash {
    /// An entry's key is never a number, which would be taken for a Hacker News item.
    package var entryKey: String { "w" + text }
}

package struct Entry: Sendable {
    package let fingerprint: EntryFingerprint
    package let story: Story
    /// The marks that an imported entry comes with.
    package var isRead: Bool = false
    package var isHidden: Bool = false

    package init(fingerprint: EntryFingerprint, story: Story) {
        self.fingerprint = fingerprint
        self.story = story
    }
}

/// The result of fetching one web feed.
package struct FeedUpdate: Sendable {
    /// With any secret masked.
    package let address: String
    package var record: FeedRecord
    /// Whether the fetch relied on the stored validators or entries being whole.
    let buildsOnStoredBody: Bool
    /// The new and the edited entries, in the feed's order.
    package var entries: [Entry] = []
    /// The keys of all entries that the feed has now. Nil if the fetch brought no new body.
    package var currentKeys: Set<String>?

    /// Takes the record as it was before the fetch.
    package init(address: String, record: FeedRecord) {
        self.address = address
        self.record = record
        buildsOnStoredBody = record.bodyHash != nil
    }
}
