import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Which feeds are polled, and which of them are kept between runs.
package struct FeedSelection: Sendable {
    let front: Feed
    let tabs: [Feed]
    /// The feed in front, then the tabs, then the feed that the recap needs.
    package let polled: [Feed]

    package init(front: Feed, tabs: [Feed], catalog: FeedCatalog) {
        self.front = front
        self.tabs = tabs
        var feeds = [front] + tabs
        if tabs.contains(.recap), let source = catalog.recapSource {
            feeds.append(source)
        }
        polled = feeds.filter { !$0.isLocal }.withoutRepeats
    }

    /// Returns the feeds whose event streams stay open: the feed in front, and those that may raise an alert.
    func streamed(under configuration: FeedConfiguration) -> [Feed] {
        guard configuration.usesStream else { return [] }
        let alerting = tabs.filter { tab in
            configuration.alerts.contains { rule in
                rule.canMatch(in: tab) && (tab.has(.isFollowedForAlerts) || rule.feedNames.contains(where: tab.isMeant))
            }
        }
        return ([front] + alerting).filter { $0.kind.pace == .live }.withoutRepeats
    }

    /// False for a search result or a publisher's page, which is fetched once, is never stored, and has no arrivals.
    func isTracked(_ feed: Feed) -> Bool {
        tabs.contains(feed) || feed.has(.isRecapSource)
    }
}
