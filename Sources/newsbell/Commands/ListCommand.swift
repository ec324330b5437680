import Feeds
import Text

struct ListCommand: Sendable {
    private static let batchSize: Int = 32

    let wiring: Wiring

    private var feed: Feed { wiring.settings.firstFeed }
    private var limit: Int { wiring.invocation.limit }

    func run() async -> Bool {
        var (listing, isComplete) = feed.pace == .local ? (storedListing(), true) : await fetchedListing()
        let held = Dictionary(listing.stories.map { ($0.id, $0) }) { first, _ in first }
        var (printed, missing) = (0, 0)
        var failures: [Failure] = []
        while printed + failures.count < limit, !listing.ids.isEmpty {
            let batch = listing.ids.prefix(min(Self.batchSize, limit - printed - failures.count))
            listing.ids.removeFirst(batch.count)
            for task in batch.map({ id in Task { await story(id, held: held[id]) } }) {
                switch await task.value {
                case .found(let story, _)
                where feed == .saved || !story.isWithdrawn && !wiring.settings.mutes.match(story):
                    wiring.print(story)
                    printed += 1
                case .failed(let failure): failures.append(failure)
                case .missing: missing += 1
                default: break
                }
            }
        }
        // A story or two may be unpublished for a moment; all of them is a fault.
        if printed == 0 { failures += Array(repeating: .notPublishedYet, count: missing) }
        if let failure = failures.first {
            wiring.complain(of: failure, about: failures.count.counting("story", plural: "stories"))
        }
        let isStoreSound = wiring.checkStore()
        if printed == 0, isComplete, failures.isEmpty, isStoreSound {
            Console.complain(
                "\(feed.name) has no stories" + (wiring.settings.mutes.isEmpty ? "" : " that are not muted"))
        }
        return isComplete && failures.isEmpty && (isStoreSound || feed.pace != .local)
    }

    private func story(_ id: StoryID, held: Story?) async -> Fetched<Story> {
        if let held { return .found(held, validator: nil) }
        guard let item = id.item else { return .missing }
        return await wiring.services.hackerNews.story(item, validator: nil)
    }

    private func storedListing() -> Listing {
        let memory = wiring.store.recall(.marked)
        var listing = Listing(ids: feed == .saved ? memory.marks.savedIDs : memory.marks.recapIDs)
        listing.stories = memory.stories.map(\.story)
        return listing
    }

    private func fetchedListing() async -> (Listing, isComplete: Bool) {
        var request = PollRequest(feed: feed, preferences: wiring.settings.preferences, urgency: .searched)
        var whole = Listing(ids: [])
        while true {
            let poll = await wiring.services.poll(request)
            let listing = poll.listing ?? Listing(ids: [])
            whole.ids += listing.ids.filter { !whole.ids.contains($0) }
            whole.stories += listing.stories
            if let failure = poll.failure {
                wiring.complain(of: failure, about: feed.name)
                if feed.pace == .live { Console.complain("without a network, try newsbell --demo") }
                return (whole, false)
            }
            for section in listing.sections { section.note.map { Console.complain("\(section.title): \($0)") } }
            if listing.sections.isEmpty { listing.explanation.map(Console.complain) }
            guard listing.hasMorePages, whole.ids.count < limit else {
                return (whole, !listing.sections.contains(where: \.hasFailed))
            }
            request.page += 1
        }
    }
}
