import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// All that the engine, the screens and the settings know about a service.
package struct ServiceDescription: Sendable {
    /// The service's base URL.
    package struct Address: Sendable {
        package let standard: String
        /// The environment variable that overrides `standard`.
        package let variable: String

        package init(standard: String, variable: String) {
            self.standard = standard
            self.variable = variable
        }
    }

    package let id: ServiceID
    package let address: Address?
    /// The kinds of feed that the user can name.
    package let feedKinds: [FeedKind]
    package var options: [ServiceOption] = []
    /// The tabs that the service adds for a user who has not chosen any.
    package var defaultTabs: @Sendable (ServiceOptions) -> [Feed] = { _ in [] }
    /// Feeds with an argument, to offer as completions of a feed's name.
    package var suggestedFeeds: @Sendable (ServiceOptions) -> [Feed] = { _ in [] }
    package var searches: [SearchDescription] = []
    package var authors: PeopleDescription?
    /// Set for a service that has discussions.
    package var site: DiscussionSite?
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
    /// The recap, the saves and the alerts, listed as a service so that they have a place in the tab order.
    package static var local: ServiceDescription {
        var service = ServiceDescription(
            id: .local, address: nil, feedKinds: [Feed.saved, .recap, .alerts].map(\.kind)
        ) { _ in
            ServiceSources(feeds: nil)
        }
        service.defaultTabs = { $0.hasSaves ? [.saved] : [] }
        return service
    }

    /// The history, the downloads, and the search of the library.
    package static var history: ServiceDescription {
        let kinds = [Feed.history.kind, Feed.downloads.kind, .librarySearch]
        var service = ServiceDescription(id: .local, address: nil, feedKinds: kinds) { _ in ServiceSources(feeds: nil) }
        service.searches = [
            SearchDescription(
                kind: .typedLibrarySearch, tabKind: .librarySearch, prompt: "Stored",
                invitation: ["Type to search what you have read, saved or downloaded."], pause: 0.05)
        ]
        return service
    }
}

/// Describes the authors in a service's discussions.
package struct PeopleDescription: Sendable {
    /// The service in whose discussions the people write.
    package let site: ServiceID
    /// The feed of one person's items, with their name as its argument.
    package let feedKind: FeedKind
    /// The setting that holds the user's own name.
    package let ownName: ServiceOption

    package init(site: ServiceID, feedKind: FeedKind, ownName: ServiceOption) {
        self.site = site
        self.feedKind = feedKind
        self.ownName = ownName
    }
}

/// The dependencies that every service receives.
package struct ServiceContext: Sendable {

    var addresses: [ServiceID: String] = [:]
    /// Passes every request through its host's gate.
    package let transport: any HTTPTransport
    package let library: Library
    package let clock: any TimeSource
    package let retries: RetryPolicy

    package init(
        transport: any HTTPTransport, library: Library, clock: any TimeSource,
        retries: RetryPolicy = .standard
    ) {
        self.transport = transport
        self.library = library
        self.clock = clock
        self.retries = retries
    }

    package func address(of service: ServiceID) -> String {
        addresses[service] ?? ""
    }
}

/// The sources that a service implements.
package struct ServiceSources: Sendable {
    package let feeds: (any FeedSource)?
    /// Nil if the service's stories come only with their lists.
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
