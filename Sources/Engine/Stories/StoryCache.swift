import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// Every loaded story, whichever feeds list it, and how fresh each is.
struct StoryCache: Sendable {
    private struct Freshness {
        var validator: String?
        var askedAt: Instant = .distantPast
        /// True if the service has reported a change to the story since the last request.
        var isStale: Bool = false
        /// True once the service has returned the story during this run.
        var isConfirmed: Bool = false
    }

    /// After this many empty responses, a listed id loses its row. The story is still retried.
    private static let nullsUntilHidden: Int = 3

    /// The maximum age of a comment, which is long because a comment has no score or count to update.
    private static let commentAge: Seconds = 30 * .minute

    private(set) var table: [StoryID: Story] = [:]
    private(set) var crossPosts: CrossPosts = CrossPosts()
    private var mutes: [Rule]
    /// Stories that a mute rule matches in at least one feed.
    private(set) var possiblyMuted: Set<StoryID> = []
    /// Stories that were withdrawn, or never existed.
    private(set) var gone: Set<StoryID> = []

    private var freshness: [StoryID: Freshness] = [:]
    private var retries: [StoryID: Retry] = [:]

    init(mutes: [Rule]) {
        self.mutes = mutes
    }

    /// The number of stories, plus the ids whose requests returned no story.
    var entryCount: Int { freshness.count }

    subscript(id: StoryID) -> Story? { table[id] }

    func stored(_ id: StoryID) -> StoredStory? {
        table[id].map { StoredStory(story: $0, validator: validator(of: id)) }
    }

    /// False for a story that is known only from an earlier run.
    func isConfirmed(_ id: StoryID) -> Bool { freshness[id]?.isConfirmed == true }
    func validator(of id: StoryID) -> String? { freshness[id]?.validator }
    func failure(of id: StoryID) -> Failure? { retries[id]?.failure }

    /// When to fetch a story, or nil if there is no need.
    func due(_ wanted: WantedStory) -> Instant? {
        if let retry = retries[wanted.id] { return retry.at }
        guard let freshness = freshness[wanted.id], table[wanted.id] != nil else {
            return gone.contains(wanted.id) ? nil : .distantPast
        }
        guard let maximumAge = wanted.maximumAge else { return nil }
        if freshness.isStale { return .distantPast }
        let age = table[wanted.id]?.isComment == true ? Self.commentAge : maximumAge
        return gone.contains(wanted.id) ? nil : freshness.askedAt + age
    }

    mutating func put(_ story: Story, validator: String?) {
        var held = story
        if story.isWithdrawn, let known = table[story.id] {
            // A withdrawn story arrives without its title, which a saved story still needs.
            held = known
            held.removal = story.removal
        }
        table[story.id] = held
        crossPosts.add(held)
        freshness[story.id, default: Freshness()].validator = validator
        gone.setMembership(of: story.id, to: held.isWithdrawn)
        possiblyMuted.setMembership(of: story.id, to: mightBeMuted(held))
    }

    mutating func replaceMutes(_ rules: [Rule]) {
        guard rules != mutes else { return }
        mutes = rules
        possiblyMuted = Set(table.values.filter(mightBeMuted).map(\.id))
    }

    mutating func noteAsked(for id: StoryID, now: Instant) {
        freshness[id, default: Freshness()].askedAt = now
        freshness[id]?.isStale = false
    }

    mutating func noteChanged(_ ids: [StoryID]) {
        for id in ids {
            freshness[id]?.isStale = true
        }
    }

    mutating func noteAnswered(_ id: StoryID) {
        freshness[id]?.isConfirmed = true
        if retries.removeValue(forKey: id) != nil {
            // The service has recovered, so the other stories can skip their backoff and share one bell.
            retryFailures()
        }
    }

    /// Marks the story as gone, unless a copy is loaded.
    mutating func noteForgotten(_ id: StoryID) {
        if table[id] == nil {
            gone.setMembership(of: id, to: true)
        }
    }

    mutating func noteFailed(_ id: StoryID, with failure: Failure, now: Instant) {
        let retry = Retry(after: failure, previous: retries[id], now: now)
        retries[id] = retry
        if failure == .notPublishedYet, table[id] == nil, retry.count >= Self.nullsUntilHidden {
            gone.setMembership(of: id, to: true)
        }
    }

    mutating func retryFailures() {
        for id in retries.keys {
            retries[id]?.at = .distantPast
        }
    }

    mutating func keepOnly(_ ids: Set<StoryID>) {
        for id in freshness.keys where !ids.contains(id) {
            crossPosts.remove(id)
            table[id] = nil
            freshness[id] = nil
            retries[id] = nil
            possiblyMuted.setMembership(of: id, to: false)
            gone.setMembership(of: id, to: false)
        }
    }

    private func mightBeMuted(_ story: Story) -> Bool {
        !story.isWithdrawn && mutes.match(story, in: nil)
    }
}

extension Set {
    /// Leaves the storage alone if nothing changes, so that comparing with an earlier copy stays instant.
    fileprivate mutating func setMembership(of element: Element, to isMember: Bool) {
        guard contains(element) != isMember else { return }
        formSymmetricDifference([element])
    }
}
