import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellText
import NewsbellWebFeeds

/// The subscriptions in their groups. A feed that is in several groups has a node in each.
struct SubscriptionTree {
    enum NodeID: Hashable {
        case all
        /// A group goes by its name in lower case.
        case group(String)
        case feed(address: String, group: String?)
    }

    /// Why a feed may be worth removing.
    enum Trouble {
        case failing(cause: String, since: Timestamp?)
        case silent(since: Int)
    }

    struct Node {
        let id: NodeID
        let title: String
        var sources: Set<SourceID> = []
        var subscription: Subscription?
        var record: FeedRecord?
        var newestTime: Int?
        var trouble: Trouble?
        var unreadCount: Int = 0

        /// The group that the node is, or is in.
        var group: String? {
            switch id {
            case .all: nil
            case .group(let name): name
            case .feed(_, let group): group
            }
        }

        var feed: Feed? {
            subscription.map { Feed(address: $0.url) } ?? Feed(.web, argument: group)
        }
    }

    /// A feed with no entry for this long is called silent.
    private static let longSilence: Seconds = 180 * .day

    /// In the order of the screen: all, the groups by name with their feeds, and then the feeds of no group.
    private(set) var nodes: [Node] = []
    private(set) var failingCount: Int = 0
    private(set) var silentCount: Int = 0

    init(_ subscriptions: [Subscription], overview: SubscriptionOverview, now: Timestamp) {
        guard !subscriptions.isEmpty else { return }
        var members: [String?: [Node]] = [:]
        var titles: [String: String] = [:]
        for subscription in subscriptions {
            for name in subscription.groups.reversed() {
                titles[name.lowercased()] = titles[name.lowercased()] ?? name
            }
            let groups: [String?] = subscription.groups.isEmpty ? [nil] : subscription.groups.map { $0.lowercased() }
            let feedNodes = groups.withoutRepeats.map {
                Self.node(of: subscription, in: $0, overview: overview, now: now)
            }
            feedNodes.forEach { members[$0.group, default: []].append($0) }
            count(feedNodes.first?.trouble)
        }
        nodes = [Node(id: .all, title: "All")]
        for (group, title) in titles.sorted(by: <) {
            let feeds = members[group] ?? []
            nodes += [Node(id: .group(group), title: title, sources: Set(feeds.flatMap(\.sources)))] + feeds
        }
        nodes += members[nil] ?? []
    }

    mutating func take(_ counts: ListCounts) {
        for index in nodes.indices {
            nodes[index].unreadCount = nodes[index].id == .all ? counts.unread : counts.unread(in: nodes[index].sources)
        }
    }

    private mutating func count(_ trouble: Trouble?) {
        switch trouble {
        case .failing: failingCount += 1
        case .silent: silentCount += 1
        case nil: break
        }
    }

    private static func node(
        of subscription: Subscription, in group: String?, overview: SubscriptionOverview, now: Timestamp
    )
        -> Node
    {
        let source = SourceID(address: subscription.name)
        let record = overview.records[subscription.name]
        var node = Node(
            id: .feed(address: subscription.name, group: group),
            title: subscription.title ?? record?.title ?? subscription.name, sources: [source],
            subscription: subscription, record: record, newestTime: overview.newestTimes[source])
        if let record, let cause = record.error, record.failures > 0 {
            node.trouble = .failing(cause: cause, since: record.failingSince ?? record.confirmedAt)
        } else if let time = node.newestTime, now - Timestamp(time) > longSilence {
            node.trouble = .silent(since: time)
        }
        return node
    }
}
