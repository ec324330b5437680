/// Sends requests. `CurlTransport` reaches the network; each other transport wraps one and adds a feature.
package protocol HTTPTransport: Sendable {
    /// Makes one attempt. Retrying is left to the caller, since some attempts cost quota.
    func send(_ request: HTTPRequest) async throws(HTTPError) -> HTTPResponse

    /// Closes every connection to the host of this address, so that the next request makes a new one.
    func dropConnections(to url: String)
}

/// The version that `--version` and the User-Agent report.
package let newsbellVersion: String = "0.3.0"
