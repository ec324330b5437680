import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Owns the stories, and fetches the wanted ones that are missing, old, or reported as changed.
struct StoryLoader: Sendable {
    /// The polling state of one service's list of changed stories.
    private struct Hints {
        var schedule: PollSchedule = PollSchedule()
        var validator: String?
    }

    static let concurrency: Int = 16
    static let hintPeriod: Seconds = 30
    private static let hintPace: PollSchedule.Pace = PollSchedule.Pace(period: hintPeriod, shortestGap: 1, retries: nil)
    /// Tidying walks every list, so it waits until the cache has grown by this many entries.
    private static let growthBeforeTidying: Int = 100

    private(set) var cache: StoryCache
    private let services: StoryServices
    private var hints: [ServiceID: Hints] = [:]
    private var inFlight: Set<StoryID> = []
    private var entryCountAfterTidying: Int = 0

    init(services: StoryServices, mutes: [Rule], stored: [StoredStory]) {
        self.services = services
        cache = StoryCache(mutes: mutes)
        for service in services.all {
            hints[service] = Hints()
        }
        addMissing(stored)
        entryCountAfterTidying = cache.entryCount
    }

    var isWorthTidying: Bool { cache.entryCount > entryCountAfterTidying + Self.growthBeforeTidying }

    mutating func startFetches(for demand: StoryDemand, _ round: inout Round) {
        for wanted in demand.stories {
            // When every slot is taken, the next response makes the engine call this again.
            guard inFlight.count < Self.concurrency else { break }
            guard services.all.contains(wanted.id.service), !inFlight.contains(wanted.id) else { continue }
            guard wanted.isFollowed || !services.costly.contains(wanted.id.service) else { continue }
            guard round.deadlines.isDue(cache.due(wanted)) else { continue }
            inFlight.insert(wanted.id)
            cache.noteAsked(for: wanted.id, now: round.now.instant)
            round.request(.fetch(wanted.id, validator: cache.validator(of: wanted.id)))
        }
        if demand.needsHints {
            askForDueHints(&round)
        }
    }

    mutating func receive(_ result: Fetched<Story>, for id: StoryID, now: Instant) {
        inFlight.remove(id)
        if case .found(let story, let validator) = result {
            cache.put(story, validator: validator)
        }
        if case .forgotten = result {
            cache.noteForgotten(id)
        }
        if let failure = result.failure {
            cache.noteFailed(id, with: failure, now: now)
        } else {
            cache.noteAnswered(id)
        }
    }

    /// A story that was fetched individually, and so has a validator, wins over one from a search index that may lag.
    func accepts(listed story: Story) -> Bool {
        cache.validator(of: story.id) == nil
    }

    /// Returns whether the story differs from the loaded copy.
    mutating func receive(listed story: Story, now: Instant) -> Bool {
        let hasChanged = cache[story.id] != story
        if hasChanged {
            cache.put(story, validator: nil)
        }
        cache.noteAsked(for: story.id, now: now)
        cache.noteAnswered(story.id)
        return hasChanged
    }

    mutating func receiveHints(_ result: Fetched<[StoryID]>, from service: ServiceID, now: Instant) {
        hints[service]?.schedule.finish(failure: result.failure, now: now)
        switch result {
        case .found(let ids, let validator):
            hints[service]?.validator = validator
            cache.noteChanged(ids)
        case .forgotten:
            hints[service] = nil
        case .unchanged, .missing, .failed:
            break
        }
    }

    mutating func noteChanged(_ ids: [StoryID]) {
        cache.noteChanged(ids)
    }

    mutating func addMissing(_ stored: [StoredStory]) {
        for entry in stored where cache[entry.story.id] == nil {
            cache.put(entry.story, validator: entry.validator)
        }
    }

    /// Adds a page's stories. A loaded story is kept if its service can refetch it, as that copy is fresher. For other
    /// stories the list in front wins, since an entry's saved copy differs from the entry after an edit.
    mutating func take(_ page: ListPage, isInFront: Bool) {
        for (id, stored) in page.stories where cache[id] == nil || (isInFront && !services.all.contains(id.service)) {
            cache.put(stored.story, validator: stored.validator)
        }
    }

    /// Adds a story from a screen if it is missing, and returns the loaded copy.
    mutating func hold(_ story: Story) -> Story {
        addMissing([StoredStory(story: story, validator: nil)])
        var held = cache[story.id] ?? story
        // An open discussion learns of new comments sooner than the lists do.
        let heldCount = held.comments ?? 0
        if let shownCount = story.comments, shownCount > heldCount {
            held.comments = shownCount
        }
        return held
    }

    mutating func refresh() {
        cache.retryFailures()
        for service in hints.keys {
            hints[service]?.schedule.hurry()
        }
    }

    mutating func retryFailures() {
        cache.retryFailures()
    }

    mutating func replaceMutes(_ rules: [Rule]) {
        cache.replaceMutes(rules)
    }

    mutating func keepOnly(_ ids: Set<StoryID>) {
        cache.keepOnly(ids.union(inFlight))
        entryCountAfterTidying = cache.entryCount
    }

    private mutating func askForDueHints(_ round: inout Round) {
        for service in hints.keys where hints[service]?.schedule.startIfDue(at: Self.hintPace, &round.deadlines) == true
        {
            round.request(.askForChanges(service, validator: hints[service]?.validator))
        }
    }
}
