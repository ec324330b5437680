import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// Polls the feed that a command names, and falls back on the cached list. Problems go to standard error.
struct FetchedListing: Sendable {
    /// The listing has no ids if the feed's rows come from the library.
    private(set) var listing: Listing = Listing(ids: [])
    /// True if the service was unreachable, and the stories are from a stored copy.
    private(set) var isStoredCopy: Bool = false
    private(set) var isComplete: Bool = true
    private let dependencies: Dependencies

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    init(dependencies: Dependencies) async {
        self.dependencies = dependencies
        guard !feed.isLocal else { return }
        var request = PollRequest(feed: feed, urgency: .oneOff, configuration: dependencies.configuration.feeds)
        request.limit = dependencies.invocation.limit
        request.sitting = await dependencies.marks(of: []).sitting
        let cached = dependencies.library.exists ? await dependencies.library.cachedList(of: feed) : nil
        while await fetchPage(request, cached: cached) {
            request.page += 1
        }
    }

    /// Returns whether another page is needed.
    private mutating func fetchPage(_ request: PollRequest, cached: CachedList?) async -> Bool {
        // Only live feeds get this timeout. The others may have to wait for a rate limit or for many hosts.
        let answer = await dependencies.waiting(withCopy: cached != nil && feed.kind.pace == .live) { [dependencies] in
            await dependencies.services.wholePoll(request) { Console.showProgress($0?.text) }
        }
        let poll = answer ?? Poll(failure: .tooSlow)
        let page = poll.listing ?? Listing(ids: [])
        listing = request.page == 0 ? page : listing.followed(by: page)
        poll.problems.map(\.sentence).forEach(Console.complain)
        if let time = poll.copyTime {
            useCopy(from: time)
        } else if !poll.problems.isEmpty {
            isComplete = false
        } else if let failure = poll.failure {
            fallBack(on: cached, after: failure)
        } else {
            printNotes(of: page)
            isComplete = !page.sections.contains(where: \.hasFailed)
            return page.hasMorePages && listing.ids.count < dependencies.invocation.limit
        }
        return false
    }

    private mutating func useCopy(from time: Double) {
        reporter.noteCopy(from: time)
        isStoredCopy = true
        isComplete = true
    }

    private mutating func fallBack(on cached: CachedList?, after failure: Failure) {
        reporter.complain(of: failure, about: feed.name)
        isComplete = false
        guard failure.isOutage, listing.ids.isEmpty else { return }
        if let cached, !cached.stories.isEmpty {
            listing = Listing(stories: cached.stories)
            useCopy(from: cached.time)
        } else if feed.kind.pace == .live, failure.pauseEnd == nil {
            Console.complain("without a network, try newsbell --demo")
        }
    }

    private func printNotes(of page: Listing) {
        for section in page.sections {
            section.note.map { reporter.complain("\(section.title): \($0)") }
        }
        if page.sections.isEmpty, let explanation = page.explanation {
            reporter.complain(explanation)
        }
    }
}

extension Listing {
    fileprivate func followed(by page: Listing) -> Listing {
        var whole = self
        whole.ids = (ids + page.ids).withoutRepeats
        whole.stories += page.stories
        whole.excerpts.merge(page.excerpts) { first, _ in first }
        return whole
    }
}
