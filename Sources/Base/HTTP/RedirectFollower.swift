import NewsbellText

/// Follows redirects one request at a time. libcurl's own following would slip past the next host's gate, and
/// it cannot forbid only the step from https down to http.
package struct RedirectFollower: HTTPTransport {
    private static let redirectLimit: Int = 5

    private let transport: any HTTPTransport

    package init(_ transport: any HTTPTransport) {
        self.transport = transport
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        var request = request
        let end = ContinuousClock.now + request.deadline
        var movedTo: String?
        var isMovedForGood = true
        for _ in 0...Self.redirectLimit {
            if request.reach == .publicHosts, PrivateAddress.isNamed(by: request.url) {
                throw .privateAddress
            }
            var response = try await transport.send(request)
            guard request.followsRedirects, let target = response.redirectTarget else {
                response.url = request.url
                response.movedTo = movedTo
                return response
            }
            try Self.checkRedirect(from: request.url, to: target)
            request.url = target.carryingPassword(of: request.url)
            isMovedForGood = isMovedForGood && [301, 308].contains(response.status)
            movedTo = isMovedForGood ? request.url : movedTo
            // The time may have gone in waiting at a gate, which is no fault of the next host.
            request.deadline = max(end - .now, request.deadline / 2)
        }
        throw .refused("too many redirects")
    }

    package func dropConnections(to url: String) {
        transport.dropConnections(to: url)
    }

    private static func checkRedirect(from source: String, to target: String) throws(HTTPError) {
        if target.isSecureAddress { return }
        guard target.lowercased().hasPrefix("http://") else {
            throw .refused("redirected to an address that is not http(s)")
        }
        guard !source.isSecureAddress else {
            throw .refused("redirected from https down to http")
        }
    }
}
