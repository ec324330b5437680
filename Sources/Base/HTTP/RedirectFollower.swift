import NewsbellText

/// Follows redirects one request at a time. Leaving that to libcurl would bypass the next host's gate, and libcurl
/// cannot forbid only the step from https down to http.
package struct RedirectFollower: HTTPTransport {
    private static let redirectLimit: Int = 5
    private static let redirectStatuses: Set<Int> = [301, 302, 303, 307, 308]

    private let transport: any HTTPTransport

    package init(_ transport: any HTTPTransport) {
        self.transport = transport
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        var request = request
        let end = ContinuousClock.now + request.deadline
        var movedTo: String?
        var isPermanent = true
        for _ in 0...Self.redirectLimit {
            guard let address = WebAddress(request.url) else { throw .invalidAddress }
            if request.reach == .publicHosts, PrivateAddress.isNamed(by: request.url) {
                throw .privateAddress
            }
            var response = try await transport.send(request)
            guard request.followsRedirects, Self.redirectStatuses.contains(response.status),
                let target = response.redirectTarget
            else {
                response.url = request.url
                response.movedTo = movedTo
                return response
            }
            try request.redirect(from: address, to: target, status: response.status)
            isPermanent = isPermanent && [301, 308].contains(response.status)
            movedTo = isPermanent ? request.url : movedTo
            // The time may have been spent waiting at a gate, which is no fault of the next host.
            request.deadline = max(end - .now, request.deadline / 2)
        }
        throw .refused("too many redirects")
    }

    package func dropConnections(to url: String) {
        transport.dropConnections(to: url)
    }
}

extension HTTPRequest {
    /// Changes the method, body and headers as a browser does.
    fileprivate mutating func redirect(from source: WebAddress, to location: String, status: Int) throws(HTTPError) {
        guard let target = WebAddress(location.carryingPassword(of: url)) else {
            throw .refused("redirected to an address that is not http(s)")
        }
        guard target.isSecure || !source.isSecure else { throw .refused("redirected from https down to http") }
        url = target.text
        if status == 303 || (method == .post && [301, 302].contains(status)) {
            method = .get
            body = nil
            headers = headers.filter { !$0.key.lowercased().hasPrefix("content-") }
        }
        if !target.hasSameOrigin(as: source) {
            headers = headers.filter { !["authorization", "cookie"].contains($0.key.lowercased()) }
        }
    }
}
