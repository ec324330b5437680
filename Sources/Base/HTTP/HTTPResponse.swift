import FoundationEssentials
import NewsbellPlatform

package struct HTTPResponse: Sendable {
    package var status: Int
    package var body: Data
    package var headers: HTTPHeaders
    /// The address that answered, after any redirects.
    package var url: String = ""
    /// The absolute address that a redirect leads to.
    package var redirectTarget: String?
    /// The last address that was reached through permanent redirects alone.
    package var movedTo: String?
    /// The pause that this reply has started for its host.
    package var pause: HostPause?
    /// For a redirect, the cookies to send with the next request.
    var cookies: [String] = []

    package init(status: Int, body: Data = Data(), headers: HTTPHeaders = HTTPHeaders()) {
        self.status = status
        self.body = body
        self.headers = headers
    }
}

/// Header fields, with case-insensitive names.
package struct HTTPHeaders: Sendable {
    package private(set) var fields: [String: String] = [:]

    package init(_ fields: [String: String] = [:]) {
        for (name, value) in fields {
            self[name] = value
        }
    }

    package subscript(name: String) -> String? {
        get { fields[name.lowercased()] }
        set { fields[name.lowercased()] = newValue }
    }
}

/// A period during which a host has asked for no requests.
package struct HostPause: Hashable, Sendable {
    /// The status of the reply that asked.
    package let status: Int
    package let end: Instant
    /// The end that the host asked for. `end` is capped, and may be earlier.
    package let askedEnd: Instant
}
