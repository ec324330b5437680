import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellText

/// The first stories of the feed that a command names. It says on standard error what it could not get.
struct StorySelection: Sendable {
    private struct Tally {
        var taken: Int = 0
        var unpublished: Int = 0
        var failures: [Failure] = []

        /// A story that failed uses up its place, so that a later one is not taken as if it were next.
        var placesUsed: Int { taken + failures.count }
    }

    private static let batchSize: Int = 32

    let marks: Marks
    private(set) var listing: Listing = Listing(ids: [])
    /// The service could not be reached, and the stories are those of an earlier time.
    private(set) var isFromStore: Bool = false
    private let dependencies: Dependencies
    private var isComplete: Bool = true
    private var hasOnlyStoriesAtHand: Bool = false

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var limit: Int { dependencies.invocation.limit }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    init(dependencies: Dependencies) async {
        self.dependencies = dependencies
        marks = dependencies.storedMarks
        if feed.isLocal {
            listing.ids = marks.stories(in: feed)
            listing.stories = dependencies.store.recall(.marked).stories.map(\.story)
        } else {
            await fetchListing()
        }
    }

    /// Passes on each story that is not muted or hidden, in order. Returns whether none was lacking.
    func forEachStory(_ body: (Story) async -> Void) async -> Bool {
        let atHand = StoryTable(listing.stories)
        var tally = Tally()
        var remaining = listing.ids[...]
        while tally.placesUsed < limit, !remaining.isEmpty {
            let batch = remaining.prefix(min(Self.batchSize, limit - tally.placesUsed))
            remaining = remaining.dropFirst(batch.count)
            for task in batch.map({ id in Task { await story(id, among: atHand) } }) {
                switch await task.value {
                case .found(let story, _) where dependencies.configuration.feeds.shows(story, in: feed, marks: marks):
                    tally.taken += 1
                    await body(story)
                case .failed(let failure): tally.failures.append(failure)
                case .missing: tally.unpublished += 1
                case .found, .unchanged, .forgotten: break
                }
            }
        }
        return report(tally)
    }

    private func story(_ id: StoryID, among atHand: StoryTable) async -> Fetched<Story> {
        if let story = atHand[id] {
            return .found(story, validator: nil)
        }
        return hasOnlyStoriesAtHand ? .forgotten : await dependencies.services.story(id, validator: nil)
    }

    private func report(_ tally: Tally) -> Bool {
        // A story or two may be unpublished for a moment, but all of them is a fault.
        let failures =
            tally.failures + Array(repeating: .notPublishedYet, count: tally.taken == 0 ? tally.unpublished : 0)
        if let failure = failures.first {
            reporter.complain(of: failure, about: failures.count.counting("story", plural: "stories"))
        }
        let isStoreSound = reporter.checkStore()
        let isWhole = isComplete && failures.isEmpty
        if tally.taken == 0, isWhole, isStoreSound, listing.explanation == nil {
            let mayHideAny = !listing.ids.isEmpty || !dependencies.configuration.feeds.mutes.isEmpty
            Console.complain("\(feed.name) has no stories" + (mayHideAny ? " that are not muted or hidden" : ""))
        }
        return isWhole && (isStoreSound || !feed.isLocal)
    }

    private mutating func fetchListing() async {
        var request = PollRequest(feed: feed, urgency: .oneOff, configuration: dependencies.configuration.feeds)
        request.limit = limit
        request.sitting = marks.sitting
        // The other kinds of feed keep copies and limits of their own.
        let hasCopy =
            feed.kind.pace == .live && dependencies.hasStore
            ? await dependencies.store.listTime(of: feed) != nil : false
        while true {
            let answer = await dependencies.waiting(withCopy: hasCopy) { [dependencies, request] in
                await dependencies.services.wholePoll(request) { Console.showProgress($0?.text) }
            }
            let poll = answer ?? Poll(failure: .tooSlow)
            let page = poll.listing ?? Listing(ids: [])
            listing = request.page == 0 ? page : listing.followed(by: page)
            poll.problems.map(\.sentence).forEach(Console.complain)
            if let time = poll.copyTime {
                reporter.noteCopy(from: time)
                isFromStore = true
                return
            }
            guard poll.problems.isEmpty else {
                isComplete = false
                return
            }
            if let failure = poll.failure {
                return await fallBackOnStore(after: failure)
            }
            printNotes(of: page)
            isComplete = !page.sections.contains(where: \.hasFailed)
            guard page.hasMorePages, listing.ids.count < limit else { return }
            request.page += 1
        }
    }

    private mutating func fallBackOnStore(after failure: Failure) async {
        reporter.complain(of: failure, about: feed.name)
        isComplete = false
        guard failure.isOutage, listing.ids.isEmpty else { return }
        let stored = dependencies.hasStore ? dependencies.store.recall(.feeds([feed.name])) : StoredState()
        let ids = stored.lists[feed.name]?.ids ?? []
        let stories = stored.stories.map(\.story)
        guard !Set(ids).isDisjoint(with: stories.map(\.id)), let time = await dependencies.store.listTime(of: feed)
        else {
            if feed.kind.pace == .live, failure.pauseEnd == nil {
                Console.complain("without a network, try newsbell --demo")
            }
            return
        }
        reporter.noteCopy(from: time)
        listing.ids = ids
        listing.stories = stories
        isFromStore = true
        hasOnlyStoriesAtHand = true
        isComplete = true
    }

    private func printNotes(of page: Listing) {
        for section in page.sections {
            if let note = section.note {
                reporter.complain("\(section.title): \(note)")
            }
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
