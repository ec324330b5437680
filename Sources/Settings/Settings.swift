import Feeds

/// Every setting's value, after the defaults, the file and the flags.
package struct Settings: Equatable, Sendable {
    package var feed: Feed?
    package var tabs: [Feed]?
    package var interval: Double = 3
    package var usesStream: Bool = true
    package var bell: BellMode = .all
    package var alerts: [Rule] = []
    package var mutes: [Rule] = []
    package var notifies: Bool = false
    package var browser: String?
    package var preferences: NewsPreferences = NewsPreferences()
    package var showsPictures: Bool = true
    package var newsAPIKey: String?
    package var newsAPIBudget: Int = 100

    package init() {}

    /// The feed that the reader opens on.
    package var firstFeed: Feed { feed ?? (tabs?.contains(.news) == false ? tabs?.first : nil) ?? .news }

    /// The tabs, which always include the first feed.
    package var allTabs: [Feed] {
        let listed = tabs ?? Feed.plainFeeds.filter { $0.pace != .metered || newsAPIKey != nil }
        return listed.contains(firstFeed) ? listed : [firstFeed] + listed
    }
}

/// A mistake in the arguments or the settings file. The program ends with status 2.
package struct UsageError: Error, Equatable {
    package let message: String

    package init(_ message: String) {
        self.message = message
    }
}
