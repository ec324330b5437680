import FoundationEssentials
import SystemCalls

/// HTTP over libcurl, with connections shared between requests.
package final class CurlTransport: HTTPTransport {
    private static let redirectLimit: Int = 5

    private let loop: CurlLoop

    /// - Parameter environment: Supplies the proxy variables and `SSL_CERT_FILE`.
    package init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        loop = CurlLoop(network: NetworkSettings(environment: environment))
    }

    deinit {
        loop.stop()
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        try await follow(request, receiver: nil)
    }

    package func events(_ request: HTTPRequest) -> AsyncStream<String> {
        let (names, continuation) = AsyncStream.makeStream(of: String.self, bufferingPolicy: .bufferingNewest(16))
        let task = Task {
            var request = request
            request.headers["Accept"] = "text/event-stream"
            let parser = Locked(EventStreamParser())
            _ = try? await follow(request) { bytes in
                for name in parser.withLock({ $0.consume(bytes) }) { continuation.yield(name) }
            }
            continuation.finish()
        }
        continuation.onTermination = { _ in task.cancel() }
        return names
    }

    /// libcurl's own following cannot forbid only the step from https down to http.
    private func follow(_ request: HTTPRequest, receiver: Transfer.Receiver?) async throws(HTTPError) -> HTTPResponse {
        var request = request
        let end = ContinuousClock.now + request.deadline
        for _ in 0...Self.redirectLimit {
            let response = try await loop.perform(request, receiver: receiver)
            guard request.followsRedirects, let target = response.redirect else { return response }
            guard target.isSecure || target.lowercased().hasPrefix("http://") else {
                throw .refused("redirected to an address that is not http(s)")
            }
            guard target.isSecure || !request.url.isSecure else { throw .refused("redirected from https down to http") }
            request.url = target
            request.deadline = end - .now
        }
        throw .refused("too many redirects")
    }
}

extension String {
    var isSecure: Bool { prefix(8).lowercased() == "https://" }
}
