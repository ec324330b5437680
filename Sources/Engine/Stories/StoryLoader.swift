import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Owns the stories. It fetches those that are wanted and are missing, old, or named as changed.
struct StoryLoader: Sendable {
    /// When to ask one service which of its stories have changed.
    private struct HintSchedule {
        /// Nil while a request is in flight.
        var due: Instant? = .distantPast
        var askedAt: Instant = .distantPast
        var validator: String?
    }

    static let concurrency: Int = 16
    static let hintPeriod: Seconds = 30
    /// Tidying walks every list, so it waits until this many stories have gathered.
    private static let growthBeforeTidying: Int = 100

    private(set) var cache: StoryCache
    /// Those whose stories can be fetched one at a time.
    private let services: Set<ServiceID>
    private var hints: [ServiceID: HintSchedule] = [:]
    private var inFlight: Set<StoryID> = []
    private var entryCountAfterTidying: Int = 0

    init(services: Set<ServiceID>, mutes: [Rule], stored: [StoredStory]) {
        self.services = services
        cache = StoryCache(mutes: mutes)
        for service in services {
            hints[service] = HintSchedule()
        }
        addMissing(stored)
        entryCountAfterTidying = cache.entryCount
    }

    var isWorthTidying: Bool { cache.entryCount > entryCountAfterTidying + Self.growthBeforeTidying }

    mutating func startFetches(for demand: StoryDemand, _ round: inout Round) {
        for wanted in demand.stories {
            // When every slot is taken, the next reply brings the engine back here.
            guard inFlight.count < Self.concurrency else { break }
            guard services.contains(wanted.id.service), !inFlight.contains(wanted.id) else { continue }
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

    /// A story that was fetched by itself is the truth. One that comes with a list may be from an index that lags.
    /// Only the first kind has a validator.
    func accepts(listed story: Story) -> Bool {
        cache.validator(of: story.id) == nil
    }

    /// Returns whether the story differs from the copy at hand.
    mutating func receive(listed story: Story, now: Instant) -> Bool {
        let hasChanged = cache[story.id] != story
        if hasChanged {
            cache.put(story, validator: nil)
        }
        cache.noteAsked(for: story.id, now: now)
        cache.noteAnswered(story.id)
        return hasChanged
    }

    mutating func receiveHints(_ result: Fetched<[StoryID]>, from service: ServiceID) {
        if case .forgotten = result {
            hints[service] = nil
        }
        guard var schedule = hints[service] else { return }
        schedule.due = schedule.askedAt + Self.hintPeriod
        if case .found(let ids, let validator) = result {
            schedule.validator = validator
            cache.noteChanged(ids)
        }
        hints[service] = schedule
    }

    mutating func noteChanged(_ ids: [StoryID]) {
        cache.noteChanged(ids)
    }

    mutating func addMissing(_ stored: [StoredStory]) {
        for entry in stored where cache[entry.story.id] == nil {
            cache.put(entry.story, validator: entry.validator)
        }
    }

    /// Makes sure that a story from a screen is at hand, and returns what is known of it.
    mutating func hold(_ story: Story) -> Story {
        addMissing([StoredStory(story: story, validator: nil)])
        var held = cache[story.id] ?? story
        // An open discussion hears of new comments sooner than the lists do.
        let heldCount = held.comments ?? 0
        if let shownCount = story.comments, shownCount > heldCount {
            held.comments = shownCount
        }
        return held
    }

    mutating func refresh() {
        cache.retryFailures()
        for (service, schedule) in hints where schedule.due != nil {
            // A gap of one second keeps a key that is held down from flooding the service.
            hints[service]?.due = schedule.askedAt + 1
        }
    }

    mutating func retryFailures() {
        cache.retryFailures()
    }

    mutating func hide(_ ids: Set<StoryID>) {
        cache.replaceHidingMarks(ids)
    }

    mutating func replaceMutes(_ rules: [Rule]) {
        cache.replaceMutes(rules)
    }

    mutating func keepOnly(_ ids: Set<StoryID>) {
        cache.keepOnly(ids.union(inFlight))
        entryCountAfterTidying = cache.entryCount
    }

    mutating func leavePagesToStore(now: Instant) {
        cache.leavePagesToStore(now: now)
    }

    private mutating func askForDueHints(_ round: inout Round) {
        for (service, schedule) in hints where round.deadlines.isDue(schedule.due) {
            hints[service]?.due = nil
            hints[service]?.askedAt = round.now.instant
            round.request(.askForChanges(service, validator: schedule.validator))
        }
    }
}
