import FeedEngine
import NewsModel
import ServiceKit
import Settings
import Store
import Text

struct ListCommand: Sendable {
    /// The stories to choose from.
    private struct Candidates {
        var ids: [StoryID] = []
        /// Those that need no fetching.
        var stories: [StoryID: Story] = [:]
        var isComplete: Bool = true

        mutating func add(_ newIDs: [StoryID], stories newStories: [Story]) {
            ids = (ids + newIDs).withoutRepeats
            for story in newStories where stories[story.id] == nil {
                stories[story.id] = story
            }
        }
    }

    private struct Tally {
        var printed: Int = 0
        var unpublished: Int = 0
        var failures: [Failure] = []

        /// A story that failed uses up its place, so that a later one is not printed as if it were next.
        var placesUsed: Int { printed + failures.count }
    }

    private static let batchSize: Int = 32

    let dependencies: Dependencies

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var limit: Int { dependencies.invocation.limit }
    private var mutes: [Rule] { dependencies.configuration.feeds.mutes }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    func run() async -> Bool {
        let candidates = feed.isLocal ? storedCandidates() : await fetchedCandidates()
        var tally = await printStories(from: candidates)
        if tally.printed == 0 {
            // A story or two may be unpublished for a moment, but all of them is a fault.
            tally.failures += Array(repeating: .notPublishedYet, count: tally.unpublished)
        }
        if let failure = tally.failures.first {
            reporter.complain(of: failure, about: tally.failures.count.counting("story", plural: "stories"))
        }
        let isStoreSound = reporter.checkStore()
        let isWhole = candidates.isComplete && tally.failures.isEmpty
        if tally.printed == 0, isWhole, isStoreSound {
            Console.complain(
                "\(feed.name) has no stories"
                    + (candidates.ids.isEmpty && mutes.isEmpty ? "" : " that are not muted or hidden"))
        }
        return isWhole && (isStoreSound || !feed.isLocal)
    }

    private func printStories(from candidates: Candidates) async -> Tally {
        let printer = StoryPrinter(dependencies: dependencies)
        var tally = Tally()
        var remaining = candidates.ids[...]
        while tally.placesUsed < limit, !remaining.isEmpty {
            let batch = remaining.prefix(min(Self.batchSize, limit - tally.placesUsed))
            remaining = remaining.dropFirst(batch.count)
            let tasks = batch.map { id in Task { await story(id, among: candidates) } }
            for task in tasks {
                switch await task.value {
                case .found(let story, _): tally.printed += await printer.print(story, in: feed) ? 1 : 0
                case .failed(let failure): tally.failures.append(failure)
                case .missing: tally.unpublished += 1
                case .unchanged, .forgotten: break
                }
            }
        }
        return tally
    }

    private func story(_ id: StoryID, among candidates: Candidates) async -> Fetched<Story> {
        if let story = candidates.stories[id] {
            return .found(story, validator: nil)
        }
        return await dependencies.services.story(id, validator: nil)
    }

    private func storedCandidates() -> Candidates {
        let stored = dependencies.store.recall(.marked)
        var candidates = Candidates()
        candidates.add(stored.marks.stories(in: feed), stories: stored.stories.map(\.story))
        return candidates
    }

    private func fetchedCandidates() async -> Candidates {
        var request = PollRequest(feed: feed, urgency: .oneOff, configuration: dependencies.configuration.feeds)
        request.limit = limit
        var candidates = Candidates()
        while true {
            let poll = await dependencies.services.wholePoll(request) { Console.showProgress($0?.text) }
            let listing = poll.listing ?? Listing(ids: [])
            candidates.add(listing.ids, stories: listing.stories)
            for problem in poll.problems {
                Console.complain(problem.sentence)
            }
            guard poll.problems.isEmpty else {
                candidates.isComplete = false
                return candidates
            }
            if let failure = poll.failure {
                complain(of: failure)
                candidates.isComplete = false
                return candidates
            }
            printNotes(of: listing)
            candidates.isComplete = !listing.sections.contains(where: \.hasFailed)
            guard listing.hasMorePages, candidates.ids.count < limit else { return candidates }
            request.page += 1
        }
    }

    private func complain(of failure: Failure) {
        reporter.complain(of: failure, about: feed.name)
        if feed.kind.pace == .live, failure.pauseEnd == nil {
            Console.complain("without a network, try newsbell --demo")
        }
    }

    private func printNotes(of listing: Listing) {
        for section in listing.sections {
            if let note = section.note {
                reporter.complain("\(section.title): \(note)")
            }
        }
        if listing.sections.isEmpty, let explanation = listing.explanation {
            reporter.complain(explanation)
        }
    }
}
