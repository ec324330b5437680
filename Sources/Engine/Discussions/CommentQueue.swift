import NewsbellModel
import NewsbellPlatform

/// Tracks which comments to fetch next, which are in flight, and which have failed.
struct CommentQueue: Sendable {
    static let concurrency: Int = 24

    /// The start time of each request.
    private(set) var inFlight: [PostID: Instant] = [:]
    /// The last id is fetched next.
    private var stack: [PostID] = []
    private var urgent: [PostID] = []
    private var asked: Set<PostID> = []
    /// A retry that is due or in flight has its time set to the distant future.
    private var retries: [PostID: Retry] = [:]
    /// Retries wait for `stack` to empty, so that comments that keep failing cannot hold up the rest.
    private var dueRetries: [PostID] = []
    /// The earliest retry time, cached to avoid scanning thousands of retries after every response.
    private var earliestRetry: Instant?

    /// True if only retries remain. Retries do not count as work, because they may never end.
    var isIdle: Bool { stack.isEmpty && urgent.isEmpty && inFlight.keys.allSatisfy { retries[$0] != nil } }
    var hasOutage: Bool { retries.values.contains { $0.failure != .notPublishedYet } }

    func failure(of id: PostID) -> Failure? { retries[id]?.failure }

    /// Puts the comments at the front of the queue, in order, except those already requested.
    mutating func want(_ ids: [PostID]) {
        stack += ids.reversed().filter { !asked.contains($0) }
    }

    /// Marks comments as already loaded, so that `want` does not queue them.
    mutating func skip(_ ids: [PostID]) {
        asked.formUnion(ids)
    }

    mutating func wantAgain(_ ids: [PostID]) {
        asked.subtract(ids)
        want(ids)
    }

    /// Queues comments that keep their order and stay in front, whatever is added later.
    mutating func wantFirst(_ ids: [PostID]) {
        asked.subtract(ids)
        urgent = ids.reversed()
    }

    /// Restores display order, since responses that arrive out of order make the queue drift.
    mutating func reorder(_ ids: [PostID]) {
        let ordered = Set(ids)
        stack.removeAll { ordered.contains($0) || asked.contains($0) }
        want(ids)
    }

    /// Returns the next comment to fetch, or nil if there is none or no slot is free.
    mutating func startNext(now: Instant) -> PostID? {
        guard inFlight.count < Self.concurrency, let id = popFirstAttempt() ?? popRetry() else { return nil }
        inFlight[id] = now
        return id
    }

    mutating func finish(_ id: PostID, failure: Failure?, now: Instant) {
        inFlight[id] = nil
        guard let failure else {
            retries[id] = nil
            return
        }
        let retry = Retry(after: failure, previous: retries[id], now: now)
        retries[id] = retry
        earliestRetry = min(earliestRetry ?? retry.at, retry.at)
    }

    /// Drops an item that has turned out not to belong to this discussion.
    mutating func forget(_ id: PostID) {
        inFlight[id] = nil
        retries[id] = nil
        asked.remove(id)
    }

    mutating func planRetries(_ deadlines: inout Deadlines) {
        guard deadlines.isDue(earliestRetry) else { return }
        for (id, retry) in retries where deadlines.isDue(retry.at) {
            retries[id]?.at = .distantFuture
            dueRetries.append(id)
        }
        earliestRetry = retries.values.map(\.at).min()
    }

    mutating func hurryRetries() {
        earliestRetry = .distantPast
        for (id, retry) in retries where retry.at != .distantFuture {
            retries[id]?.at = .distantPast
        }
    }

    private mutating func popFirstAttempt() -> PostID? {
        while let id = urgent.popLast() ?? stack.popLast() {
            if inFlight[id] == nil, asked.insert(id).inserted { return id }
        }
        return nil
    }

    private mutating func popRetry() -> PostID? {
        while let id = dueRetries.popLast() {
            if inFlight[id] == nil, retries[id] != nil { return id }
        }
        return nil
    }
}
