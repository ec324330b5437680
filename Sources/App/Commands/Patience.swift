import NewsbellModel
import NewsbellPlatform

extension Failure {
    static let tooSlow: Failure = .unreachable("no answer in time")
}

extension Dependencies {
    /// A stalled network takes half a minute to fail, which is too long for someone who has a stored copy.
    private static let patienceWithCopy: Seconds = 5

    /// Nil if there is a stored copy, and the work takes too long.
    func waiting<Value: Sendable>(withCopy hasCopy: Bool, for work: @escaping @Sendable () async -> Value) async
        -> Value?
    {
        guard hasCopy else { return await work() }
        return await withTaskGroup(of: Value?.self) { group in
            group.addTask { await work() }
            group.addTask { [clock] in
                await clock.sleep(until: clock.now.instant + Self.patienceWithCopy)
                return nil
            }
            defer { group.cancelAll() }
            return await group.next() ?? nil
        }
    }
}
