/// What the screens need to know of syncing.
package struct SyncNews: Equatable, Sendable {
    package var serverFeeds: [ServerFeed] = []
    /// Set while many entries are being fetched.
    package var progress: String?
    package var failures: [String] = []

    package init() {}
}

/// What came and went in one round with the server or the folder.
package struct SyncTally: Equatable, Sendable {
    package var newEntries: Int = 0
    package var receivedMarks: Int = 0
    package var sentMarks: Int = 0
    /// Subscriptions that were added, changed or removed.
    package var receivedSubscriptions: Int = 0
    package var sentSubscriptions: Int = 0

    package init() {}

    package static func += (total: inout SyncTally, part: SyncTally) {
        total.newEntries += part.newEntries
        total.receivedMarks += part.receivedMarks
        total.sentMarks += part.sentMarks
        total.receivedSubscriptions += part.receivedSubscriptions
        total.sentSubscriptions += part.sentSubscriptions
    }
}
