import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform

/// All that the engine, the screens and the settings know about a service.
package struct ServiceDescription: Sendable {
    /// Where the service is reached.
    package struct Address: Sendable {
        package let standard: String
        /// The environment variable that names another.
        package let variable: String

        package init(standard: String, variable: String) {
            self.standard = standard
            self.variable = variable
        }
    }

    package let id: ServiceID
    package let address: Address?
    /// Those that the user can name.
    package let feedKinds: [FeedKind]
    package var options: [ServiceOption] = []
    /// The tabs that it adds for a user who has not chosen any.
    package var defaultTabs: @Sendable (ServiceOptions) -> [Feed] = { _ in [] }
    /// Feeds with an argument that are worth offering when a name is completed.
    package var suggestedFeeds: @Sendable (ServiceOptions) -> [Feed] = { _ in [] }
    package var searches: [SearchDescription] = []
    package var authors: PeopleDescription?
    package let connect: @Sendable (ServiceContext) -> ServiceSources

    package init(
        id: ServiceID, address: Address?, feedKinds: [FeedKind],
        connect: @escaping @Sendable (ServiceContext) -> ServiceSources
    ) {
        self.id = id
        self.address = address
        self.feedKinds = feedKinds
        self.connect = connect
    }
}

extension ServiceDescription {
    /// The feeds that are made from the user's marks. They are listed among the services to have a place in the tabs.
    package static var local: ServiceDescription {
        let feeds: [Feed] = [.recap, .saved]
        var service = ServiceDescription(id: .local, address: nil, feedKinds: (feeds + [.alerts]).map(\.kind)) { _ in
            ServiceSources(feeds: nil)
        }
        service.defaultTabs = { _ in feeds }
        return service
    }
}

/// How a service tells of the authors in discussions.
package struct PeopleDescription: Sendable {
    /// The feed of one person's items, with their name as its argument.
    package let feedKind: FeedKind
    /// The setting that holds the user's own name.
    package let ownName: ServiceOption

    package init(feedKind: FeedKind, ownName: ServiceOption) {
        self.feedKind = feedKind
        self.ownName = ownName
    }
}

/// What a service is given to work with.
package struct ServiceContext: Sendable {
    package var memory: (any ReadingMemory)?
    var addresses: [ServiceID: String] = [:]
    /// Already behind the gate of each host.
    package let transport: any HTTPTransport
    package let ledger: any RequestLedger
    package let archive: any FeedArchive
    package let clock: any TimeSource
    package let retries: RetryPolicy

    package init(
        transport: any HTTPTransport, ledger: any RequestLedger, archive: any FeedArchive, clock: any TimeSource,
        retries: RetryPolicy = .standard
    ) {
        self.transport = transport
        self.ledger = ledger
        self.archive = archive
        self.clock = clock
        self.retries = retries
    }

    package func address(of service: ServiceID) -> String {
        addresses[service] ?? ""
    }
}

/// What a service can answer.
package struct ServiceSources: Sendable {
    package let feeds: (any FeedSource)?
    /// Nil if its stories only ever come with their lists.
    package let stories: (any StorySource)?
    package let discussions: (any DiscussionSource)?
    package var finder: (any DiscussionFinder)?

    package init(
        feeds: (any FeedSource)?, stories: (any StorySource)? = nil, discussions: (any DiscussionSource)? = nil
    ) {
        self.feeds = feeds
        self.stories = stories
        self.discussions = discussions
    }
}
