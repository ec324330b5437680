import NewsbellPlatform

/// Names the program in each request, by a name that the user may change while it runs.
package final class UserAgent: HTTPTransport {
    /// Some sites refuse a name that does not start as a browser's does.
    package static let standardName: String = "Mozilla/5.0 (compatible; newsbell/\(newsbellVersion); feed reader)"

    private let transport: any HTTPTransport
    private let name: Locked<String?>

    /// A nil name stands for `standardName`.
    package init(_ transport: any HTTPTransport, name: String?) {
        self.transport = transport
        self.name = Locked(name)
    }

    package func setName(_ newName: String?) {
        name.withLock { $0 = newName }
    }

    package func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse {
        var request = request
        request.headers["User-Agent"] = name.current
        return try await transport.send(request)
    }

    package func dropConnections(to url: String) {
        transport.dropConnections(to: url)
    }
}
