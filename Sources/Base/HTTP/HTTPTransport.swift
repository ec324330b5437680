/// Sends GET requests. `CurlTransport` reaches the network; the others wrap it, and add one thing each.
package protocol HTTPTransport: Sendable {
    /// Makes one attempt. Retrying is the caller's business, since some attempts cost quota.
    func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse

    /// Closes every connection to the host of this address, so that the next request makes a new one.
    func dropConnections(to url: String)
}

/// The version that `--version` and the User-Agent report.
package let newsbellVersion: String = "0.2.0"
