/// Every story at hand, whichever feeds list it, and how fresh each is.
struct StoryShelf: Sendable {
    private struct Check {
        var validator: String?
        var askedAt: Timestamp = -.infinity
        var isStale: Bool = false
        var isConfirmed: Bool = false
        var failures: Int = 0
        var failure: Failure?
        var retryAt: Timestamp = 0
    }

    /// After this many nulls a listed id stops holding a row, though it is still asked for.
    private static let nullsUntilHidden: Int = 3

    private let mutes: [Rule]
    private(set) var stories: [StoryID: Story] = [:]
    private(set) var inFlight: Set<StoryID> = []
    private(set) var muted: Set<StoryID> = []
    /// Withdrawn, or never there.
    private(set) var gone: Set<StoryID> = []
    private var checks: [StoryID: Check] = [:]

    init(mutes: [Rule]) {
        self.mutes = mutes
    }

    var count: Int { max(stories.count, checks.count) }

    func isHidden(_ id: StoryID) -> Bool { gone.contains(id) || muted.contains(id) }
    /// False for a story that is known only from an earlier run.
    func isConfirmed(_ id: StoryID) -> Bool { checks[id]?.isConfirmed == true }
    func validator(of id: StoryID) -> String? { checks[id]?.validator }
    func failure(of id: StoryID) -> Failure? { checks[id]?.failure }

    /// When to fetch a story that may be `maximumAge` old (nil for any age), or nil if there is no need.
    func due(_ id: StoryID, maximumAge: Timestamp?) -> Timestamp? {
        guard id.item != nil, !inFlight.contains(id) else { return nil }
        let check = checks[id] ?? Check()
        if check.failures > 0 { return check.retryAt }
        if stories[id] == nil { return -.infinity }
        return maximumAge.flatMap { check.isStale ? -.infinity : isHidden(id) ? nil : check.askedAt + $0 }
    }

    /// Returns the story as it is now held.
    @discardableResult
    mutating func put(_ story: Story, validator: String?) -> Story {
        // A withdrawn story comes without its title, which a saved one still needs.
        var held = story.isWithdrawn ? stories[story.id] ?? story : story
        held.isWithdrawn = story.isWithdrawn
        stories[story.id] = held
        checks[story.id, default: Check()].validator = validator
        if held.isWithdrawn { gone.insert(story.id) } else { gone.remove(story.id) }
        if !held.isWithdrawn && mutes.match(held) { muted.insert(story.id) } else { muted.remove(story.id) }
        return held
    }

    mutating func noteFresh(_ id: StoryID, now: Timestamp) {
        checks[id, default: Check()].askedAt = now
        checks[id]?.isConfirmed = true
    }

    mutating func noteChanged(_ ids: some Sequence<StoryID>) {
        for id in ids { checks[id]?.isStale = true }
    }

    mutating func begin(_ id: StoryID, now: Timestamp) {
        inFlight.insert(id)
        checks[id, default: Check()].askedAt = now
        checks[id]?.isStale = false
    }

    mutating func finish(_ id: StoryID, failure: Failure?, now: Timestamp) {
        inFlight.remove(id)
        var check = checks[id] ?? Check()
        // The service is back, so the others need not wait out their pauses, and can share one bell.
        if failure == nil, check.failure != nil { retryFailures() }
        check.failure = failure
        check.isConfirmed = check.isConfirmed || failure == nil
        check.failures = failure == nil ? 0 : check.failures + 1
        check.retryAt = now + .backOff(after: check.failures)
        if failure == .notPublishedYet, stories[id] == nil, check.failures >= Self.nullsUntilHidden { gone.insert(id) }
        checks[id] = check
    }

    mutating func retryFailures() {
        for (id, check) in checks where check.failures > 0 { checks[id]?.retryAt = 0 }
    }

    mutating func keepOnly(_ ids: Set<StoryID>) {
        stories = stories.filter { ids.contains($0.key) }
        checks = checks.filter { ids.contains($0.key) }
        muted.formIntersection(ids)
        gone.formIntersection(ids)
    }
}
