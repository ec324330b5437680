import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

extension ServiceID {
    fileprivate static let memory: ServiceID = ServiceID("memory")
}

extension ServiceDescription {
    /// The history, the downloads, and the search of what is stored.
    package static var memory: ServiceDescription {
        var service = ServiceDescription(id: .memory, address: nil, feedKinds: [.history, .downloads, .local]) {
            context in
            ServiceSources(feeds: MemorySource(context: context))
        }
        service.searches = [
            SearchDescription(
                kind: .typedLocal, tabKind: .local, prompt: "Stored",
                invitation: ["Type to search what you have read, saved or downloaded."], pause: 0.05)
        ]
        return service
    }
}

extension Feed {
    package static let history: Feed = Feed(.history)
}

extension FeedKind {
    fileprivate static let history: FeedKind = kind(
        "history", argument: nil, summary: "What you have opened or read, latest first"
    ) { _ in ["Nothing has been read yet.", "Each story that you open is listed here."] }

    fileprivate static let downloads: FeedKind = kind(
        "downloads", argument: nil, summary: "What download has kept for reading offline"
    ) { _ in ["Nothing has been downloaded.", "newsbell download top keeps the front page for a journey."] }

    fileprivate static let local: FeedKind = kind(
        "local", argument: Argument("WORDS"), summary: "Search of what you have read, saved or downloaded",
        whenEmpty: nothingFound)

    /// A search as the user types it. It is not in the catalog, so it cannot be named.
    fileprivate static let typedLocal: FeedKind = kind(
        "typed-local", argument: Argument("WORDS"), summary: "", whenEmpty: nothingFound)

    private static func nothingFound(for words: String) -> [Message] {
        ["Nothing stored has “\(words)”.", "Only what you have read, saved or downloaded is searched."]
    }

    private static func kind(
        _ name: String, argument: Argument?, summary: String, whenEmpty: @escaping @Sendable (String) -> [Message]
    ) -> FeedKind {
        var wording = Wording(outage: "Cannot read the store")
        wording.empty = whenEmpty
        return FeedKind(
            service: .memory, name: name, argument: argument, summary: summary, order: .unlabelled, pace: .ownSchedule,
            traits: [.hasDiscussions, .countsResults, .listsWhatWasRead], wording: wording)
    }
}

private struct MemorySource: FeedSource {
    private static let historyLength: Int = 500
    private static let resultCount: Int = 30
    /// Between looks at what other panes have added.
    private static let period: Seconds = 30

    let context: ServiceContext

    func poll(_ request: PollRequest) async -> Poll {
        var poll: Poll
        do {
            var listing = try await listing(for: request)
            // What the user has read is no news to them.
            listing.possibleArrivals = []
            listing.edition = Listing.editionFromMemory
            poll = Poll(listing: listing)
        } catch {
            poll = Poll(failure: error)
        }
        poll.nextPoll = context.clock.now.instant + Self.period
        return poll
    }

    private func listing(for request: PollRequest) async throws(Failure) -> Listing {
        guard let memory = context.memory else { return Listing(ids: []) }
        if request.feed.kind === FeedKind.downloads {
            return Listing(stories: await memory.downloads())
        }
        guard let words = request.feed.argument else {
            return Listing(stories: try await memory.history(limit: max(request.limit ?? 0, Self.historyLength)).get())
        }
        let findings = try await memory.search(
            words, lastWordIsUnfinished: request.feed.kind === FeedKind.typedLocal,
            limit: max(request.limit ?? 0, Self.resultCount)
        ).get()
        var listing = Listing(stories: findings.map(\.story))
        for finding in findings {
            listing.excerpts[finding.story.id] = finding.excerpt
        }
        return listing
    }
}
