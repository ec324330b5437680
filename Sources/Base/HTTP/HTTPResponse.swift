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
    /// Where the redirects have led for as long as each said that it was for good.
    package var movedTo: String?
    /// The pause that this reply has started for its host.
    package var pause: HostPause?

    package init(status: Int, body: Data = Data(), headers: HTTPHeaders = HTTPHeaders()) {
        self.status = status
        self.body = body
        self.headers = headers
    }
}

/// A reply's header fields. Their names are compared without regard to case.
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

/// A time for which a host has asked to be left alone.
package struct HostPause: Hashable, Sendable {
    /// The status of the reply that asked.
    package let status: Int
    package let end: Instant
    /// What the host asked for, which may be later than a live pane can wait.
    package let askedEnd: Instant
}
