import NewsbellModel
import NewsbellPlatform

extension Failure {
    static let tooSlow: Failure = .unreachable("no answer in time")
}

extension Dependencies {
    /// The timeout when a stored copy exists. A stalled network would take half a minute to fail.
    private static let timeoutWithCopy: Seconds = 5

    /// Runs the work. Returns nil if there is a stored copy and the work times out.
    func waiting<Value: Sendable>(withCopy hasCopy: Bool, for work: @escaping @Sendable () async -> Value) async
        -> Value?
    {
        hasCopy ? await waiting(atMost: Self.timeoutWithCopy, for: work) : await work()
    }

    /// Cancels the work and returns nil at the timeout.
    func waiting<Value: Sendable>(atMost timeout: Seconds, for work: @escaping @Sendable () async -> Value) async
        -> Value?
    {
        await withTaskGroup(of: Value?.self) { group in
            group.addTask { await work() }
            group.addTask { [clock] in
                await clock.sleep(until: clock.now.instant + timeout)
                return nil
            }
            defer { group.cancelAll() }
            return await group.next() ?? nil
        }
    }
}
