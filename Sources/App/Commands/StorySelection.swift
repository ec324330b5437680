import NewsbellLibrary
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// The first stories of the feed that a command names. Failures go to standard error.
struct StorySelection: Sendable {
    /// A story that is not muted or hidden.
    struct Row {
        let story: Story
        let marks: Marks
        let excerpt: Excerpt?
    }

    private struct Tally {
        var listed: Int = 0
        var taken: Int = 0
        var unpublished: Int = 0
        var failures: [Failure] = []

        /// A failed story counts toward the limit, so that a later story does not silently take its place.
        var placesUsed: Int { taken + failures.count }
    }

    private static let batchSize: Int = 32

    let fetched: FetchedListing
    private let dependencies: Dependencies

    private var feed: Feed { dependencies.configuration.firstFeed }
    private var limit: Int { dependencies.invocation.limit }
    private var wantsOnlyUnread: Bool { dependencies.invocation.wantsOnlyUnread }
    private var reporter: Reporter { Reporter(dependencies: dependencies) }

    init(dependencies: Dependencies) async {
        self.dependencies = dependencies
        fetched = await FetchedListing(dependencies: dependencies)
    }

    /// Calls `body` for each row, in order. Returns true if no row was missing.
    func forEachRow(_ body: (Row) async -> Void) async -> Bool {
        var tally = Tally()
        guard var query = dependencies.configuration.feeds.query(for: feed) else {
            await take(fetched.listing, into: &tally, body)
            return report(tally)
        }
        query.hidesRead = query.hidesRead || wantsOnlyUnread
        let failure = await dependencies.library.forEachPage(of: query, limit: limit) { page in
            var listing = Listing(ids: page.ids)
            listing.stories = page.stories.values.map(\.story)
            listing.excerpts = page.excerpts
            await take(listing, into: &tally, body)
            return tally.placesUsed < limit
        }
        guard let failure else { return report(tally) }
        Console.complain("cannot read the library: \(failure.sentence)")
        return false
    }

    private func take(_ listing: Listing, into tally: inout Tally, _ body: (Row) async -> Void) async {
        let loaded = Dictionary(listing.stories.map { ($0.id, $0) }) { first, _ in first }
        let loadedMarks = await dependencies.marks(of: listing.stories)
        var remaining = listing.ids[...]
        tally.listed += remaining.count
        while tally.placesUsed < limit, !remaining.isEmpty {
            let batch = remaining.prefix(min(Self.batchSize, limit - tally.placesUsed))
            remaining = remaining.dropFirst(batch.count)
            let fetches = batch.map { id in loaded[id] == nil ? Task { await fetch(id) } : nil }
            for (id, task) in zip(batch, fetches) {
                switch await task?.value ?? loaded[id].map({ .found($0, validator: nil) }) {
                case .found(let story, _):
                    let marks = task == nil ? loadedMarks : await dependencies.marks(of: [story])
                    guard dependencies.configuration.feeds.shows(story, in: feed, marks: marks),
                        !(wantsOnlyUnread && marks[story.id].isRead)
                    else { continue }
                    tally.taken += 1
                    await body(Row(story: story, marks: marks, excerpt: listing.excerpts[id]))
                case .failed(let failure): tally.failures.append(failure)
                case .missing: tally.unpublished += 1
                case .unchanged, .forgotten, nil: break
                }
            }
        }
    }

    private func fetch(_ id: StoryID) async -> Fetched<Story> {
        fetched.isStoredCopy ? .forgotten : await dependencies.services.story(id, validator: nil)
    }

    private func report(_ tally: Tally) -> Bool {
        // A few stories may be briefly unpublished, but a list with no published story is a failure.
        let failures =
            tally.failures + Array(repeating: .notPublishedYet, count: tally.taken == 0 ? tally.unpublished : 0)
        if let failure = failures.first {
            reporter.complain(of: failure, about: failures.count.counting("story", plural: "stories"))
        }
        let isLibrarySound = reporter.checkLibrary()
        let isWhole = fetched.isComplete && failures.isEmpty
        if tally.taken == 0, isWhole, isLibrarySound, fetched.listing.explanation == nil {
            let settings = dependencies.configuration.feeds
            let mayHideAny = tally.listed > 0 || !settings.mutes.isEmpty || settings.hidesRead
            let kind = wantsOnlyUnread ? "unread stories" : "stories"
            let exception = mayHideAny && !wantsOnlyUnread ? " that are not muted or hidden" : ""
            Console.complain("\(feed.name) has no \(kind)\(exception)")
        }
        return isWhole && (isLibrarySound || !feed.isLocal)
    }
}
