/// Tries again, twice, after a failure that may pass.
package struct RetryPolicy: Sendable {
    package static let standard: RetryPolicy = RetryPolicy(pauses: [.milliseconds(150), .milliseconds(450)])
    package static let immediate: RetryPolicy = RetryPolicy(pauses: [.zero, .zero])

    package static let never: RetryPolicy = RetryPolicy(pauses: [])

    private let pauses: [Duration]

    package func run<Value: Sendable, Failure: Error>(
        isPassing: @Sendable (Failure) -> Bool, _ attempt: @Sendable () async throws(Failure) -> Value
    ) async throws(Failure) -> Value {
        for pause in pauses {
            do {
                return try await attempt()
            } catch {
                guard isPassing(error) else { throw error }
                // If this is cancelled, the next attempt reports it, in the caller's own error type.
                if pause > .zero { try? await Task.sleep(for: pause) }
            }
        }
        return try await attempt()
    }
}
