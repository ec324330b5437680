import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel

/// The connected services. The directory routes each request to the service that handles it.
package struct ServiceDirectory: Sendable {
    package let catalog: FeedCatalog
    package let pictures: PictureDownloader
    package private(set) var context: ServiceContext
    private var sources: [ServiceID: ServiceSources] = [:]

    /// - Parameters:
    ///   - catalog: The services to connect.
    ///   - context: The dependencies that all services share.
    ///   - otherAddresses: Overrides of the services' standard addresses.
    package init(catalog: FeedCatalog, context: ServiceContext, otherAddresses: [ServiceID: String] = [:]) {
        self.catalog = catalog
        self.context = context
        pictures = PictureDownloader(transport: context.transport)
        for service in catalog.services {
            self.context.addresses[service.id] = otherAddresses[service.id] ?? service.address?.standard
        }
        for service in catalog.services {
            sources[service.id] = service.connect(self.context)
        }
    }

    /// The services whose stories can be fetched one at a time.
    package var storyServices: StoryServices {
        let all = sources.compactMapValues(\.stories)
        return StoryServices(all: Set(all.keys), costly: Set(all.filter(\.value.isCostly).keys))
    }

    package func discussions(of service: ServiceID) -> (any DiscussionSource)? {
        sources[service]?.discussions
    }

    var finders: [any DiscussionFinder] { catalog.services.compactMap { sources[$0.id]?.finder } }

    /// A link may lead to a private address only if the user typed it, or if it came from a private address.
    package func reach(of link: PageLink) async -> Reach {
        switch link.origin {
        case .user: .anywhere
        case .page(let address): Reach(forLinksAt: address)
        case .story(let id) where id.service == .page: Reach(forLinksAt: id.key)
        case .story(let id):
            Reach(forLinksAt: await context.library.address(ofFeedWith: id) ?? context.address(of: id.service))
        }
    }

    /// A sync server may send its entries' pictures through a proxy of its own, so its origin is within their reach.
    package func picture(at link: PageLink) async throws(PictureFailure) -> [UInt8] {
        let server: String? =
            if case .story(let id) = link.origin { await context.library.serverOrigin(of: id) } else { nil }
        return try await pictures.bytes(
            at: link.url, reach: reach(of: link), allowedOrigin: server, shownOn: page(showing: link))
    }

    /// The address of the page that a link was found on.
    package func page(showing link: PageLink) async -> String? {
        switch link.origin {
        case .user: nil
        case .page(let address): address
        case .story(let id): await context.library.firstStory(among: [id])?.url
        }
    }

    /// Whether the story is an entry of a private feed, which is one with a secret in its address.
    package func isPrivate(_ story: Story) async -> Bool {
        await context.library.address(ofFeedWith: story.id)?.hasSecret == true
    }

    package func source(of feed: Feed) -> (any FeedSource)? {
        sources[feed.kind.service]?.feeds
    }

    package func poll(_ request: PollRequest) async -> Poll {
        await source(of: request.feed)?.poll(request) ?? Poll()
    }

    /// Polls until the last part of a refresh. `onProgress` receives each part's progress, then nil at the end.
    package func wholePoll(_ first: PollRequest, onProgress: (RefreshProgress?) -> Void = { _ in }) async -> Poll {
        var request = first
        while true {
            let answer = await poll(request)
            if answer.progress != nil || request.continuesRefresh {
                onProgress(answer.progress)
            }
            guard answer.progress != nil, !Task.isCancelled else { return answer }
            request.continuesRefresh = true
        }
    }

    package func story(_ id: StoryID, validator: String?) async -> Fetched<Story> {
        await sources[id.service]?.stories?.story(id, validator: validator) ?? .missing
    }

    package func changedStories(of service: ServiceID, validator: String?) async -> Fetched<[StoryID]> {
        await sources[service]?.stories?.changedStories(validator: validator) ?? .unchanged
    }
}

package struct StoryServices: Sendable {
    package let all: Set<ServiceID>
    /// See `StorySource.isCostly`.
    package let costly: Set<ServiceID>

    package init(all: Set<ServiceID>, costly: Set<ServiceID> = []) {
        self.all = all
        self.costly = costly
    }
}
