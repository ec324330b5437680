import NewsbellModel
import NewsbellText

/// Every service's description, and the feeds that can be named.
package struct FeedCatalog: Sendable {
    package let services: [ServiceDescription]

    /// Tabs, `--help` and the manual follow the order of the services.
    package init(services: [ServiceDescription]) {
        self.services = services
    }

    package var kinds: [FeedKind] { services.flatMap(\.feedKinds) }
    package var options: [ServiceOption] { services.flatMap(\.options) }

    private var searches: [SearchDescription] { services.flatMap(\.searches) }

    /// The feeds whose name is one word.
    package var plainFeeds: [Feed] { kinds.compactMap { $0.feed(withArgument: nil) } }

    /// The feed that the reader opens on unless it is told otherwise.
    package var defaultFeed: Feed { plainFeeds.first ?? .saved }

    /// The feed from which the recap is gathered.
    package var recapSource: Feed? { plainFeeds.first { $0.has(.isRecapSource) } }

    package func people(on site: ServiceID) -> PeopleDescription? {
        services.compactMap(\.authors).first { $0.site == site }
    }

    /// The feeds that need no argument from the user, each followed by the ones that its service suggests.
    package func feeds(under options: ServiceOptions) -> [Feed] {
        services.flatMap { $0.feedKinds.compactMap { $0.feed(withArgument: nil) } + $0.suggestedFeeds(options) }
            .withoutRepeats
    }

    /// The lists that an alert rule names and that have no tab. A metered list is not among them, since it costs budget.
    package func watchedFeeds(in configuration: FeedConfiguration) -> [Feed] {
        let names = configuration.alerts.flatMap(\.wantedFeedNames).filter { name in
            !configuration.tabs.contains { $0.isMeant(by: name) }
        }
        return names.compactMap(feed(named:)).filter { $0.kind.libraryList == nil && $0.kind.pace != .metered }
            .withoutRepeats
    }

    package func defaultTabs(options: ServiceOptions) -> [Feed] {
        services.flatMap { $0.defaultTabs(options) }.withoutRepeats
    }

    package func feed(named name: String) -> Feed? {
        let argument = name.drop { $0 != ":" }.dropFirst().cleanedLine.nonEmpty
        return kind(in: name)?.feed(withArgument: argument)
    }

    /// The kind that a feed's name starts with.
    package func kind(in name: String) -> FeedKind? {
        let word = name.prefix { $0 != ":" }.trimmed.lowercased()
        return kinds.first { $0.isCalled(word) }
    }

    /// Returns the feed in a form that can be a tab. A search as you type becomes its service's named search.
    package func tab(for feed: Feed) -> Feed? {
        let kind = searches.first { $0.kind === feed.kind }?.tabKind ?? feed.kind
        return kinds.contains { $0 === kind } ? kind.feed(withArgument: feed.argument) : nil
    }

    /// Returns the searches to switch between, the feed's own service first. A metered search is offered alone.
    package func searches(from feed: Feed) -> [SearchDescription] {
        let isOwn = { (search: SearchDescription) in
            search.kind.service == feed.kind.service && (!feed.isLocal || feed.has(.listsWhatWasRead))
        }
        let own = searches.filter(isOwn)
        guard !own.contains(where: \.isMetered) else { return own }
        return own + searches.filter { !$0.isMetered && !isOwn($0) }
    }

    /// The query for the entries of all subscriptions.
    package func subscriptions(in configuration: FeedConfiguration) -> ListQuery? {
        plainFeeds.lazy.compactMap(configuration.query).first { $0.list.sources != nil }
    }

    package func resolvingRules(in configuration: FeedConfiguration) -> FeedConfiguration {
        var resolved = configuration
        resolved.mutes = configuration.mutes.map { resolvingFeeds(in: $0, options: configuration.options) }
        resolved.alerts = configuration.alerts.map { resolvingFeeds(in: $0, options: configuration.options) }
        return resolved
    }

    /// Makes the rule's `feed:` terms match a web feed's or a group's entries in every list that shows them.
    package func resolvingFeeds(in rule: Rule, options: ServiceOptions) -> Rule {
        rule.resolvingFeeds { name in
            feed(named: name).flatMap { $0.kind.libraryList?($0, options).sources } ?? []
        }
    }

    /// Returns the services whose own settings differ between `old` and `new`.
    package func services(affectedByChangeFrom old: ServiceOptions, to new: ServiceOptions) -> [ServiceID] {
        let affected = services.filter { service in
            service.options.contains { old[$0] != new[$0] || old[all: $0] != new[all: $0] }
                || (old.serverFeeds != new.serverFeeds && service.feedKinds.contains { $0.pace == .ownSchedule })
        }
        return affected.map(\.id)
    }
}
