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
        case feed(SourceID, group: String?)
    }

    struct Node {
        let title: String
        /// The group that the node is, or is in.
        let group: String?
        /// Nil for a group, and for the node of all feeds.
        var summary: FeedSummary?
        var unreadCount: Int = 0

        var id: NodeID {
            guard let summary else { return group.map(NodeID.group) ?? .all }
            return .feed(summary.source, group: group)
        }

        var feed: Feed? {
            summary.map { Feed(address: $0.subscription.url) } ?? Feed(.web, argument: group)
        }
    }

    /// In the order of the screen: all, the groups by name with their feeds, and then the feeds of no group.
    private(set) var nodes: [Node] = []
    private(set) var failingCount: Int = 0
    private(set) var silentCount: Int = 0
    private var sourcesByGroup: [String: Set<SourceID>] = [:]

    init(_ subscriptions: [Subscription], overview: SubscriptionOverview, now: Timestamp) {
        guard !subscriptions.isEmpty else { return }
        var members: [String?: [Node]] = [:]
        var titles: [String: String] = [:]
        for subscription in subscriptions {
            let summary = FeedSummary(subscription, overview: overview, now: now)
            count(summary.trouble)
            if subscription.groups.isEmpty {
                members[nil, default: []].append(Node(title: summary.title, group: nil, summary: summary))
            }
            for name in subscription.groups {
                let group = name.lowercased()
                // One feed may spell a group in two ways.
                guard sourcesByGroup[group, default: []].insert(summary.source).inserted else { continue }
                titles[group] = titles[group] ?? name
                members[group, default: []].append(Node(title: summary.title, group: group, summary: summary))
            }
        }
        nodes = [Node(title: "All", group: nil)]
        for (group, title) in titles.sorted(by: <) {
            nodes += [Node(title: title, group: group)] + (members[group] ?? [])
        }
        nodes += members[nil] ?? []
    }

    mutating func take(_ counts: ListCounts) {
        for index in nodes.indices {
            nodes[index].unreadCount =
                switch nodes[index].id {
                case .all: counts.unread
                case .group(let group): counts.unread(in: sourcesByGroup[group] ?? [])
                case .feed(let source, _): counts.unread(in: [source])
                }
        }
    }

    private mutating func count(_ trouble: FeedSummary.Trouble?) {
        switch trouble {
        case .failing: failingCount += 1
        case .silent: silentCount += 1
        case nil: break
        }
    }
}
