import NewsbellHTTP
import NewsbellModel
import NewsbellText
import NewsbellWebFeeds

// Where a change of subscription goes: to the server, or to the settings. A server puts a feed into one folder, so any
// further groups are kept in a line of the settings.
extension ServiceOptions {
    package mutating func add(_ subscription: Subscription) {
        if let known = Subscription.all(in: self).first(where: { $0.isSameFeed(as: subscription) }) {
            let addsNothing = serverFeed(of: known) != nil && subscription.groups.allSatisfy(known.groups.contains)
            return addsNothing ? () : subscribe(to: [subscription])
        }
        guard belongsOnServer(subscription) else { return subscribe(to: [subscription]) }
        place(subscription, inFolder: subscription.groups.first)
    }

    /// Removes a local twin too.
    package mutating func remove(_ subscription: Subscription) {
        let twins = Subscription.local(in: self).filter {
            serverFeed(of: subscription) != nil && $0.isSameFeed(as: subscription)
        }
        ([subscription] + twins).forEach { unsubscribe(from: $0) }
        serverFeeds.removeAll { $0.address == subscription.name }
    }

    /// Undoes `remove`, given the options as they were before it.
    package mutating func restore(_ subscription: Subscription, from earlier: ServiceOptions) {
        resubscribe(to: Subscription.local(in: earlier).filter { $0.isSameFeed(as: subscription) }, asIn: earlier)
        earlier.serverFeed(of: subscription).map { serverFeeds.apply(ServerRequest(feed: $0, isRemoval: false)) }
    }

    package mutating func replace(_ subscription: Subscription, with edited: Subscription) {
        guard let feed = serverFeed(of: subscription), edited.name == subscription.name else {
            let wasAwaited = serverFeed(of: subscription) != nil
            remove(subscription)
            return wasAwaited ? add(edited) : subscribe(to: [edited])
        }
        let twins = Subscription.local(in: self).filter { $0.isSameFeed(as: subscription) }
        twins.forEach { unsubscribe(from: $0) }
        subscribe(to: twins.compactMap { Subscription(url: $0.url, title: $0.title) })
        place(edited, inFolder: edited.groups.first(where: feed.groups.contains) ?? edited.groups.first)
    }

    private func serverFeed(of subscription: Subscription) -> ServerFeed? {
        serverFeeds.first { $0.address == subscription.name }
    }

    /// A private feed's secret stays here, and a public server cannot reach a private host.
    private func belongsOnServer(_ subscription: Subscription) -> Bool {
        guard let server = self[.syncServer], !subscription.url.hasSecret else { return false }
        return PrivateAddress.isNamed(by: server) || !PrivateAddress.isNamed(by: subscription.url)
    }

    private mutating func place(_ subscription: Subscription, inFolder folder: String?) {
        // Miniflux refuses a new folder whose name differs from another's only in case.
        let spelling = serverFeeds.flatMap(\.groups).first { $0.lowercased() == folder?.lowercased() } ?? folder
        let feed = ServerFeed(
            address: subscription.name, title: subscription.title, groups: spelling.map { [$0] } ?? [])
        serverFeeds.apply(ServerRequest(feed: feed, isRemoval: false))
        let otherGroups = subscription.groups.filter { $0 != folder }
        if !otherGroups.isEmpty, let line = Subscription(url: subscription.url, groups: otherGroups) {
            subscribe(to: [line])
        }
    }
}
