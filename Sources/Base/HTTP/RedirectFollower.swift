import NewsbellText

/// Follows redirects one request at a time, as a browser would. Leaving that to libcurl would bypass the next host's
/// gate, and the check for private addresses.
package struct RedirectFollower: HTTPTransport {
    private static let redirectLimit: Int = 20
    private static let redirectStatuses: Set<Int> = [301, 302, 303, 307, 308]

    private let transport: any HTTPTransport

    package init(_ transport: any HTTPTransport) {
        self.transport = transport
    }

    package func send(_ first: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        var request = first
        let end = ContinuousClock.now + request.deadline
        var movedTo: String?
        var isPermanent = true
        for _ in 0...Self.redirectLimit {
            guard let address = WebAddress(request.url) else { throw .invalidAddress }
            request.reach = address.origin == first.allowedOrigin ? .anywhere : first.reach
            if request.reach == .publicHosts, PrivateAddress.isNamed(by: request.url) {
                throw .privateAddress
            }
            var response = try await transport.send(request)
            guard request.followsRedirects, Self.redirectStatuses.contains(response.status),
                let location = response.redirectTarget
            else {
                response.url = request.url
                response.movedTo = movedTo
                return response
            }
            guard let target = WebAddress(location.carryingPassword(of: first.url)) else {
                throw .refused("redirected to an address that is not http(s)")
            }
            let isDowngrade = address.isSecure && !target.isSecure
            request.redirect(to: target, after: response, since: first)
            if isDowngrade, request.hasSecret(of: first) {
                throw .refused("redirected to http, which would show a secret")
            }
            // A move down to http is followed but never remembered, so that the next request starts secure.
            isPermanent = isPermanent && !isDowngrade && [301, 308].contains(response.status)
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
    /// Changes the method, body and headers as a browser does. Credentials go only to the origin of `first`.
    fileprivate mutating func redirect(to target: WebAddress, after response: HTTPResponse, since first: HTTPRequest) {
        url = target.text
        cookies = response.cookies
        if response.status == 303 || (method == .post && [301, 302].contains(response.status)) {
            method = .get
            body = nil
        }
        let isAtFirstOrigin = WebAddress(first.url)?.hasSameOrigin(as: target) == true
        headers = first.headers.filter { name, value in
            switch name.lowercased() {
            case "authorization", "cookie": isAtFirstOrigin
            case "referer": target.isSecure || WebAddress(value)?.isSecure != true
            case let name: body != nil || !name.hasPrefix("content-")
            }
        }
    }

    fileprivate func hasSecret(of first: HTTPRequest) -> Bool {
        body != nil || first.url.secretValues.contains { url.contains($0) }
    }
}
