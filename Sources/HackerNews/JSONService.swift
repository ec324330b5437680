import FoundationEssentials
import NewsbellHTTP

/// A value with the ETag that lets the next request ask whether it has changed.
package struct Tagged<Value: Sendable>: Sendable {
    package let value: Value
    package let etag: String?
}

/// Gets JSON from either of Hacker News's services, Firebase or Algolia, retrying what may pass.
package struct JSONService: Sendable {
    private struct FailedAttempt: Error {
        let error: HackerNewsError
        let isPassing: Bool
    }

    package let transport: any HTTPTransport
    private let retries: RetryPolicy

    package init(transport: any HTTPTransport, retries: RetryPolicy) {
        self.transport = transport
        self.retries = retries
    }

    /// Nil means that the ETag in the request still holds. `read` gives nil for a body that it cannot use.
    package func get<Value>(_ request: HTTPRequest, read: @Sendable (Data) -> Value?) async throws(HackerNewsError)
        -> Tagged<Value>?
    {
        do {
            return try await retries.run(isPassing: \.isPassing) { () throws(FailedAttempt) in
                try await attempt(request, read: read)
            }
        } catch {
            throw error.error
        }
    }

    private func attempt<Value>(_ request: HTTPRequest, read: (Data) -> Value?) async throws(FailedAttempt) -> Tagged<
        Value
    >? {
        let response: HTTPResponse
        do {
            response = try await transport.send(request)
        } catch {
            let isPassing = if case .unreachable = error { true } else { false }
            throw FailedAttempt(error: HackerNewsError(error), isPassing: isPassing)
        }
        if response.status == 304, request.headers["If-None-Match"] != nil { return nil }
        guard response.status == 200 else {
            let isPassing = response.status >= 500 || response.status == 408 || response.status == 429
            throw FailedAttempt(error: .httpStatus(response.status), isPassing: isPassing)
        }
        if let value = read(response.body) { return Tagged(value: value, etag: response.etag) }
        let isPage = response.body.first { $0 > 0x20 } == UInt8(ascii: "<")
        let reason = isPage ? "a web page, perhaps a network sign-in" : "not the expected JSON"
        throw FailedAttempt(error: .invalidReply(reason: reason), isPassing: !isPage)
    }
}
