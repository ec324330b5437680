import NewsbellModel
import NewsbellPlatform
import NewsbellText

// The subscriptions that the settings and the sync server make up.
extension Subscription {
    private struct Parsed {
        var lines: [String] = []
        /// One for each line. Nil for a line that names no feed.
        var byLine: [Subscription?] = []
        var serverFeeds: [ServerFeed] = []
        var local: [Subscription] = []
        var all: [Subscription] = []
    }

    /// Thousands of lines take milliseconds to parse, and every list and poll of web feeds needs them.
    private static let lastParsed: Locked<Parsed> = Locked(Parsed())

    /// Each feed once: the local ones, and then the server's.
    package static func all(in options: ServiceOptions) -> [Subscription] {
        parsed(options).all
    }

    /// The lines of the settings. Lines for the same feed are merged.
    package static func local(in options: ServiceOptions) -> [Subscription] {
        parsed(options).local
    }

    /// The web feeds behind `web`, `web:GROUP` or an address. An address need not be subscribed to.
    static func all(shownBy feed: Feed, in options: ServiceOptions) -> [Subscription] {
        let subscriptions = all(in: options)
        guard feed.kind !== FeedKind.web else {
            return feed.argument.map { group in subscriptions.filter { $0.groups.contains { $0.lowercased() == group } }
            } ?? subscriptions
        }
        // A rule's `feed:` term has the address in lower case.
        let subscribed =
            subscriptions.first { $0.name == feed.name } ?? subscriptions.first {
                feed.unmaskedName == $0.url.lowercased()
            }
            ?? subscriptions.first { feed.name == $0.name.lowercased() }
        return [subscribed ?? Subscription(url: feed.unmaskedName)].compactMap { $0 }
    }

    private static func parsed(_ options: ServiceOptions) -> Parsed {
        let lines = options[all: .subscribe]
        return lastParsed.withLock { last in
            guard last.lines != lines || last.serverFeeds != options.serverFeeds else { return last }
            if last.lines != lines {
                // An edit changes few lines, so the others are not parsed again.
                let places = Dictionary(zip(last.lines, 0...)) { first, _ in first }
                last.byLine = lines.map { [earlier = last.byLine] line in
                    places[line].map { earlier[$0] } ?? Subscription(settingsLine: line)
                }
                last.lines = lines
                last.local = last.byLine.compactMap { $0 }.merged
            }
            last.serverFeeds = options.serverFeeds
            last.all = joining(last.local, options.serverFeeds)
            return last
        }
    }

    /// The `subscribe` lines whose feed's name passes the test.
    fileprivate static func lines(of options: ServiceOptions, where isWanted: (_ name: String) -> Bool) -> [String] {
        let current = parsed(options)
        return zip(current.lines, current.byLine).filter { isWanted($1?.name ?? "") }.map(\.0)
    }

    private static func joining(_ local: [Subscription], _ serverFeeds: [ServerFeed]) -> [Subscription] {
        guard !serverFeeds.isEmpty else { return local }
        var twins = Dictionary(grouping: local, by: \.name.feedIdentity)
        let remote = serverFeeds.map { feed in
            let found = twins.isEmpty ? nil : twins.removeValue(forKey: feed.address.feedIdentity)
            return Subscription(feed, twin: found?.first { $0.name == feed.address } ?? found?.first)
        }
        let untwinned = Set(twins.values.joined())
        return (local.filter(untwinned.contains) + remote).merged
    }
}

extension ServiceOptions {
    /// A feed that is subscribed already gains the groups and the password, and the title if it has none. The lines of
    /// all other feeds stay as they are.
    package mutating func subscribe(to additions: [Subscription]) {
        var replaced: Set<String> = []
        var added: [String] = []
        let known = Dictionary(uniqueKeysWithValues: Subscription.local(in: self).map { ($0.name, $0) })
        for addition in additions.merged {
            guard let old = known[addition.name] else {
                added.append(addition.line)
                continue
            }
            var updated = old.merging(addition)
            updated.keepTitle(of: old)
            guard updated != old else { continue }
            replaced.insert(old.name)
            added.append(updated.line)
        }
        self[all: .subscribe] =
            Subscription.lines(of: self) { !replaced.contains($0) } + added
    }

    package mutating func unsubscribe(from subscription: Subscription) {
        self[all: .subscribe] = Subscription.lines(of: self) { $0 != subscription.name }
    }

    /// Puts back these feeds' lines as they were written, so that an undo can restore the settings file.
    package mutating func resubscribe(to subscriptions: [Subscription], asIn earlier: ServiceOptions) {
        let restored = Subscription.lines(of: earlier, where: subscriptions.map(\.name).contains)
        self[all: .subscribe] += restored.filter { !self[all: .subscribe].contains($0) }
    }
}
