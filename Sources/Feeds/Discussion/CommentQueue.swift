/// Which comments to ask for next, which are on their way, and which have failed.
struct CommentQueue: Sendable {
    private struct Retry {
        let failure: Failure
        let count: Int
        var at: Timestamp?
    }

    private static let concurrency: Int = 24

    /// When each request started.
    private(set) var inFlight: [Int: Timestamp] = [:]
    /// The last is next.
    private var stack: [Int] = []
    private var asked: Set<Int> = []
    private var retries: [Int: Retry] = [:]

    /// They wait for `stack` to empty, so that comments that keep failing cannot hold up the rest.
    private var dueRetries: [Int] = []

    /// Retries aside, which may never end.
    var isIdle: Bool { stack.isEmpty && inFlight.keys.allSatisfy { retries[$0] != nil } }
    var hasOutage: Bool { retries.values.contains { $0.failure != .notPublishedYet } }

    func failure(of id: Int) -> Failure? { retries[id]?.failure }

    /// Puts these first, in order, unless they have been asked for.
    mutating func want(_ ids: [Int]) {
        stack += ids.reversed().filter { !asked.contains($0) }
    }

    mutating func wantAgain(_ ids: [Int]) {
        asked.subtract(ids)
        want(ids)
    }

    /// Restores display order, from which replies that come out of turn drift.
    mutating func reorder(_ ids: [Int]) {
        let ordered = Set(ids)
        stack.removeAll { ordered.contains($0) || asked.contains($0) }
        want(ids)
    }

    mutating func next(now: Timestamp) -> Int? {
        while inFlight.count < Self.concurrency, case let isRetry = stack.isEmpty,
            let id = stack.popLast() ?? dueRetries.popLast()
        {
            guard inFlight[id] == nil, isRetry ? retries[id] != nil : asked.insert(id).inserted else { continue }
            inFlight[id] = now
            return id
        }
        return nil
    }

    mutating func finish(_ id: Int, failure: Failure?, now: Timestamp) {
        inFlight[id] = nil
        let count = (retries[id]?.count ?? 0) + 1
        retries[id] = failure.map { Retry(failure: $0, count: count, at: now + .backOff(after: count)) }
    }

    mutating func forget(_ id: Int) {
        (inFlight[id], retries[id]) = (nil, nil)
        asked.remove(id)
    }

    mutating func planRetries(_ agenda: inout Agenda, atOnce: Bool) {
        for (id, retry) in retries where retry.at != nil && (atOnce || agenda.isDue(retry.at)) {
            retries[id]?.at = nil
            dueRetries.append(id)
        }
    }
}
