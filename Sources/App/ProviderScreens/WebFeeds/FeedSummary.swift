import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellWebFeeds

/// What the tree of subscriptions shows of one feed. A class, so that the tree's thousands of nodes are cheap to copy.
final class FeedSummary: Sendable {
    /// Why a feed may be worth removing.
    enum Trouble {
        case failing(cause: String, since: Timestamp?)
        case silent(since: Int)
    }

    /// A feed with no entry for this long is called silent.
    private static let longSilence: Seconds = 180 * .day

    let subscription: Subscription
    let source: SourceID
    let record: FeedRecord?
    let newestTime: Int?
    let trouble: Trouble?

    init(_ subscription: Subscription, overview: SubscriptionOverview, now: Timestamp) {
        self.subscription = subscription
        source = SourceID(address: subscription.name)
        record = overview.records[subscription.name]
        newestTime = overview.newestTimes[source]
        if let record, let cause = record.error, record.failures > 0 {
            trouble = .failing(cause: cause, since: record.failingSince ?? record.confirmedAt)
        } else if let newestTime, now - Timestamp(newestTime) > Self.longSilence {
            trouble = .silent(since: newestTime)
        } else {
            trouble = nil
        }
    }

    var title: String { subscription.title ?? record?.title ?? subscription.name }
}
