import FoundationEssentials
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellSync
import NewsbellText
import NewsbellWebFeeds

/// `subscribe`, `unsubscribe`, `subscriptions` and `export`.
struct SubscriptionCommands: Sendable {

    let dependencies: Dependencies

    private var operands: [String] { dependencies.invocation.operands }
    private var context: ServiceContext { dependencies.services.context }
    private var subscriptions: [Subscription] { Subscription.all(in: dependencies.configuration.feeds.options) }

    func subscribe() async -> Bool {
        let typed = operands.first ?? ""
        switch await FeedDiscovery(context: context).feed(at: typed, tags: Array(operands.dropFirst())) {
        case .failure(let failure):
            Console.complain("cannot subscribe to \(typed.maskingSecrets): \(failure.sentence)")
            return false
        case .success(let found):
            let isKnown = subscriptions.contains { $0.isSameFeed(as: found.subscription) }
            guard await change({ $0.add(found.subscription) }) else { return false }
            let feed = [found.title, found.subscription.name].compactMap { $0 }.joined(separator: "  ")
            Console.print("\(isKnown ? "Already subscribed" : "Subscribed") to \(feed)")
            if isKnown, !found.subscription.groups.isEmpty {
                Console.print(
                    "It is in \(found.subscription.groups.map { "web:" + $0 }.joined(separator: ", "))")
            }
            for other in found.others {
                Console.print("The page also has the feed \(other)")
            }
            return true
        }
    }

    func unsubscribe() async -> Bool {
        let typed = (operands.first ?? "").maskingSecrets
        let records = await dependencies.library.feedRecords()
        let identity = WebAddress(typed.contains("://") ? typed : "https://" + typed)?.identity
        func subscriptions(where matches: (String) -> Bool) -> [Subscription] {
            self.subscriptions.filter { feed in
                [feed.url, records[feed.name]?.movedTo].contains {
                    $0.flatMap(WebAddress.init).map { matches($0.identity) } == true
                }
            }
        }
        // The typed address may be another spelling of the feed's address, or the address of its site.
        let candidates = [
            self.subscriptions.filter { $0.name == typed }, subscriptions { $0 == identity },
            subscriptions { feed in identity.map { feed.hasPrefix($0 + "/") } ?? false },
        ]
        guard let subscription = candidates.first(where: { $0.count == 1 })?.first
        else {
            Console.complain("there is no subscription to \(typed); newsbell subscriptions lists them")
            return false
        }
        guard await change({ $0.remove(subscription) }) else { return false }
        Console.print("Unsubscribed from \(subscription.name)")
        return true
    }

    func list() async -> Bool {
        let records = await dependencies.library.feedRecords()
        if subscriptions.isEmpty {
            Console.complain("there are no subscriptions; add one with newsbell subscribe URL, or newsbell import FILE")
        }
        var counts: ListCounts?
        if let query = dependencies.services.catalog.subscriptions(in: dependencies.configuration.feeds) {
            counts = await context.library.counts(of: query)
        }
        for subscription in subscriptions {
            let record = records[subscription.name] ?? FeedRecord()
            let unread = counts?.unreadBySource[SourceID(address: subscription.name)] ?? 0
            let wantsJSON = dependencies.invocation.wantsJSON
            Console.print(
                wantsJSON ? json(subscription, record, unread: unread).text : line(subscription, record, unread: unread)
            )
        }
        return true
    }

    func export() async -> Bool {
        let titles = await dependencies.library.feedRecords().compactMapValues(\.title)
        Console.print(SubscriptionList.opml(of: subscriptions, titles: titles))
        for subscription in subscriptions where subscription.url != subscription.name {
            Console.complain("this holds the secret of \(subscription.name); keep it private")
        }
        return true
    }

    /// Returns true if the change is stored. One that the server has not taken waits for the next sync.
    private func change(_ change: (inout ServiceOptions) -> Void) async -> Bool {
        let before = dependencies.configuration.feeds.options
        var after = before
        change(&after)
        let requests = ServerRequest.all(from: before.serverFeeds, to: after.serverFeeds)
        let changesFile = requests.isEmpty || after[all: .subscribe] != before[all: .subscribe]
        guard !changesFile || dependencies.saveSubscriptions({ $0 = after }) else { return false }
        guard !requests.isEmpty else { return true }
        dependencies.library.record(requests.map { .mark(.requested($0)) })
        if let failure = await SyncCommand(dependencies: dependencies).syncServer(.demanded)?.failure {
            Console.complain("the server will be asked again at the next sync: \(failure.sentence)")
        }
        return Reporter(dependencies: dependencies).finishWriting()
    }

    private func json(_ subscription: Subscription, _ record: FeedRecord, unread: Int) -> JSON {
        JSON(fields: [
            "url": JSON(subscription.name),
            "title": JSON(subscription.title ?? record.title),
            "groups": JSON(subscription.groups.map { JSON($0) }),
            "checked": JSON(record.checkedAt.map { Int($0) }),
            "error": JSON(record.error),
            "unread": JSON(unread), "on_server": JSON(subscription.isOnServer),
        ])
    }

    private func line(_ subscription: Subscription, _ record: FeedRecord, unread: Int) -> String {
        let checked = record.checkedAt.map { "checked " + dependencies.time.age(of: Int($0)).text } ?? "not checked yet"
        let state = subscription.isOnServer ? "on the server" : checked
        let groups = subscription.groups.joined(separator: ", ").nonEmpty
        let details = [groups, unread > 0 ? "\(unread) unread" : nil, state, record.error].compactMap { $0 }
        let parts = [subscription.title ?? record.title, "(\(details.joined(separator: " · ")))", subscription.name]
        return parts.compactMap { $0 }.joined(separator: "  ")
    }
}

extension Dependencies {
    /// Returns true if the settings file was written.
    func saveSubscriptions(_ change: (inout ServiceOptions) -> Void) -> Bool {
        guard let file = settingsFile else {
            Console.complain(
                invocation.isDemo
                    ? "the demo changes no settings" : "there is no settings file, since HOME is not set")
            return false
        }
        let before = configuration.feeds.options
        var after = before
        change(&after)
        do {
            try file.save(
                SettingChange.all(from: before, to: after, of: [.subscribe]), table: settings.table)
            var draft = settings.draft
            draft.values.feeds.options = after
            draft.hintsAboutMissingTabs(since: before).forEach(Console.complain)
            return true
        } catch {
            Console.complain(error.message)
            return false
        }
    }
}
