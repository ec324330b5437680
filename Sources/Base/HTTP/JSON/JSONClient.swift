import FoundationEssentials

/// The answer to a request that may have carried an ETag.
package enum ConditionalReply<Value: Sendable>: Sendable {
    case changed(Value, etag: String?)
    case unchanged

    package var value: Value? {
        guard case .changed(let value, _) = self else { return nil }
        return value
    }
}

/// Fetches JSON, and retries after a temporary failure. A POST is never retried, since it may have taken effect.
package struct JSONClient: Sendable {
    package let transport: any HTTPTransport
    package var retries: RetryPolicy

    package init(transport: any HTTPTransport, retries: RetryPolicy) {
        self.transport = transport
        self.retries = retries
    }

    package func get<Value>(
        _ request: HTTPRequest, read: @Sendable (Data) throws(HTTPError) -> Value
    ) async throws(HTTPError) -> ConditionalReply<Value> {
        let policy = request.method.isIdempotent ? retries : .never
        return try await policy.run(retryingIf: \.isTemporary) { () throws(HTTPError) in
            try await attempt(request, read: read)
        }
    }

    private func attempt<Value>(
        _ request: HTTPRequest, read: (Data) throws(HTTPError) -> Value
    ) async throws(HTTPError) -> ConditionalReply<Value> {
        var request = request
        request.expectsJSON = true
        let response = try await transport.send(request)
        if let pause = response.pause {
            throw .paused(pause)
        }
        if response.status == 304, request.headers["If-None-Match"] != nil {
            return .unchanged
        }
        guard response.status == 200 else { throw .status(response.status) }
        guard !response.looksLikeWebPage else { throw .webPage }
        return .changed(try read(response.body), etag: response.headers["ETag"])
    }
}
