import FoundationEssentials
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText
import NewsbellWebFeeds

/// `subscribe`, `unsubscribe`, `subscriptions`, `import` and `export`.
struct SubscriptionCommands: Sendable {
    private static let importLimit: Int = 16 << 20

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
            let isKnown = subscriptions.contains { $0.name == found.subscription.name }
            guard save({ $0.subscribe(to: [found.subscription]) }) else { return false }
            let feed = [found.title, found.subscription.name].compactMap { $0 }.joined(separator: "  ")
            Console.print("\(isKnown ? "Already subscribed" : "Subscribed") to \(feed)")
            if isKnown, !found.subscription.groups.isEmpty {
                Console.print(
                    "It is now also in \(found.subscription.groups.map { "web:" + $0 }.joined(separator: ", "))")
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
        guard save({ $0.unsubscribe(from: subscription) }) else { return false }
        Console.print("Unsubscribed from \(subscription.name)")
        return true
    }

    func list() async -> Bool {
        let records = await dependencies.library.feedRecords()
        if subscriptions.isEmpty {
            Console.complain("there are no subscriptions; add one with newsbell subscribe URL, or newsbell import FILE")
        }
        for subscription in subscriptions {
            let record = records[subscription.name] ?? FeedRecord()
            Console.print(
                dependencies.invocation.wantsJSON ? json(subscription, record).text : line(subscription, record))
        }
        return true
    }

    func importFile() async -> Bool {
        let path = operands.first ?? ""
        let list: SubscriptionList
        do throws(UsageError) {
            list = try SubscriptionList(try read(path))
        } catch {
            Console.complain("cannot import \(path): \(error.message)")
            return false
        }
        for reason in list.skipped.prefix(100) {
            Console.complain("skipped \(reason)")
        }
        guard !list.subscriptions.isEmpty else {
            Console.complain("\(path) names no feed; it should be OPML, or newsboat's urls file")
            return false
        }

        let known = Set(subscriptions.map(\.name))
        let newCount = list.subscriptions.count { !known.contains($0.name) }
        guard save({ $0.subscribe(to: list.subscriptions) }) else { return false }
        let knownCount = list.subscriptions.count - newCount
        Console.print(
            "Added \(newCount.counting("subscription")); \(knownCount) already there, \(list.skipped.count) skipped")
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

    /// The path `-` means standard input.
    private func read(_ path: String) throws(UsageError) -> [UInt8] {
        let descriptor =
            path == "-"
            ? STDIN_FILENO : open(ShellWords.expandingHome(in: path, environment: dependencies.environment), O_RDONLY)
        guard descriptor >= 0, let bytes = Descriptor.readToEnd(descriptor, limit: Self.importLimit) else {
            throw UsageError(Descriptor.lastError)
        }
        guard bytes.count <= Self.importLimit else { throw UsageError("it is over 16 MiB") }
        return bytes
    }

    /// Returns true if the settings file was written.
    private func save(_ change: (inout ServiceOptions) -> Void) -> Bool {
        guard let file = dependencies.settingsFile else {
            Console.complain(
                dependencies.invocation.isDemo
                    ? "the demo changes no settings" : "there is no settings file, since HOME is not set")
            return false
        }
        let before = dependencies.configuration.feeds.options
        var after = before
        change(&after)
        do {
            try file.save(
                SettingChange.all(from: before, to: after, of: [.subscribe]), table: dependencies.settings.table)
            var draft = dependencies.settings.draft
            draft.values.feeds.options = after
            draft.hintsAboutMissingTabs(since: before).forEach(Console.complain)
            return true
        } catch {
            Console.complain(error.message)
            return false
        }
    }

    private func json(_ subscription: Subscription, _ record: FeedRecord) -> JSON {
        JSON(fields: [
            "url": JSON(subscription.name),
            "title": JSON(subscription.title ?? record.title),
            "groups": JSON(subscription.groups.map { JSON($0) }),
            "checked": JSON(record.checkedAt.map { Int($0) }),
            "error": JSON(record.error),
        ])
    }

    private func line(_ subscription: Subscription, _ record: FeedRecord) -> String {
        let checked = record.checkedAt.map { "checked " + dependencies.time.age(of: Int($0)).text } ?? "not checked yet"
        let details = [subscription.groups.joined(separator: ", ").nonEmpty, checked, record.error].compactMap { $0 }
        let parts = [subscription.title ?? record.title, "(\(details.joined(separator: " · ")))", subscription.name]
        return parts.compactMap { $0 }.joined(separator: "  ")
    }
}
