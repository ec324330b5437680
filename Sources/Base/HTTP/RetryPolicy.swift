import NewsbellPlatform

/// The pauses before each retry of a failed attempt.
package struct RetryPolicy: Sendable {
    package static let standard: RetryPolicy = RetryPolicy(pauses: [.milliseconds(150), .milliseconds(450)])
    package static let immediate: RetryPolicy = RetryPolicy(pauses: [.zero, .zero])
    package static let never: RetryPolicy = RetryPolicy(pauses: [])

    private let pauses: [Duration]

    package func run<Value: Sendable, Failure: Error>(
        retryingIf isTemporary: @Sendable (Failure) -> Bool, _ attempt: @Sendable () async throws(Failure) -> Value
    ) async throws(Failure) -> Value {
        for pause in pauses {
            do {
                return try await attempt()
            } catch {
                guard isTemporary(error) else { throw error }
            }
            if pause > .zero {
                // The next attempt reports any cancellation, in the caller's own error type.
                let clock = SystemClock()
                await clock.sleep(until: clock.now.instant + pause / .seconds(1))
            }
        }
        return try await attempt()
    }
}
