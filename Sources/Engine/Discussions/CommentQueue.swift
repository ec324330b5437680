import NewsbellModel
import NewsbellPlatform

/// Which comments to ask for next, which are on their way, and which have failed.
struct CommentQueue: Sendable {
    static let concurrency: Int = 24

    /// When each request started.
    private(set) var inFlight: [PostID: Instant] = [:]
    /// The last is next.
    private var stack: [PostID] = []
    private var urgent: [PostID] = []
    private var asked: Set<PostID> = []
    /// A retry that is due or in flight has its time set to the distant future.
    private var retries: [PostID: Retry] = [:]
    /// Retries wait for `stack` to empty, so that comments that keep failing cannot hold up the rest.
    private var dueRetries: [PostID] = []
    /// No retry is due before this, so that thousands need not be looked through after every answer.
    private var earliestRetry: Instant?

    /// Whether nothing is left but retries, which may never end.
    var isIdle: Bool { stack.isEmpty && urgent.isEmpty && inFlight.keys.allSatisfy { retries[$0] != nil } }
    var hasOutage: Bool { retries.values.contains { $0.failure != .notPublishedYet } }

    func failure(of id: PostID) -> Failure? { retries[id]?.failure }

    /// Puts these first, in order, unless they have been asked for.
    mutating func want(_ ids: [PostID]) {
        stack += ids.reversed().filter { !asked.contains($0) }
    }

    /// For comments that are loaded already. Only `wantAgain` fetches them.
    mutating func skip(_ ids: [PostID]) {
        asked.formUnion(ids)
    }

    mutating func wantAgain(_ ids: [PostID]) {
        asked.subtract(ids)
        want(ids)
    }

    /// These comments keep their order and their place in front, whatever is added later.
    mutating func wantFirst(_ ids: [PostID]) {
        asked.subtract(ids)
        urgent = ids.reversed()
    }

    /// Restores display order, from which replies that come out of turn make the queue drift.
    mutating func reorder(_ ids: [PostID]) {
        let ordered = Set(ids)
        stack.removeAll { ordered.contains($0) || asked.contains($0) }
        want(ids)
    }

    /// The comment to ask for now, if there is one and a slot is free.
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

    /// For an item that has turned out not to belong to this discussion.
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
