/// Why a request failed.
package indirect enum HTTPError: Error, Equatable, Sendable {
    /// No reply came, for a reason that may be temporary.
    case unreachable(String)
    /// No reply came before the deadline. The text names the proxy, if there is one.
    case timedOut(String)
    /// The connection was closed because another request to the same host timed out.
    case dropped(String)
    /// The certificate, the scheme or a redirect was not acceptable. Trying again would change nothing.
    case refused(String)
    case tooLarge(limit: Int)
    case status(Int)
    /// A web page came in place of JSON.
    case webPage
    case unexpectedJSON
    /// The reply was well-formed but of no use, for this reason.
    case unusable(String)
    /// The host has asked for a pause.
    case paused(HostPause)
    /// The request was not sent because too many earlier ones failed, the last with this error.
    case heldBack(after: HTTPError)
    case cancelled

    package static let privateAddress: HTTPError = .refused("a public link leads to a private address")
    static let undecodableBody: HTTPError = .unusable("its compression is damaged or unknown")
    static let invalidAddress: HTTPError = .refused("not an http(s) address")

    package var reason: String {
        switch self {
        case .unreachable(let reason), .timedOut(let reason), .dropped(let reason), .refused(let reason),
            .unusable(let reason):
            reason
        case .tooLarge(let limit): "larger than \(limit >> 20) MiB"
        case .status(let status): "HTTP \(status)"
        case .webPage: "a web page, perhaps a network sign-in"
        case .unexpectedJSON: "not the expected JSON"
        case .paused(let pause): "HTTP \(pause.status)"
        case .heldBack(let cause): cause.reason
        case .cancelled: "cancelled"
        }
    }

    /// Whether an immediate retry could help.
    package var isTemporary: Bool {
        switch self {
        case .unreachable, .timedOut, .dropped, .unexpectedJSON: true
        case .status(let status): status >= 500 || status == 408 || status == 429
        case .refused, .tooLarge, .webPage, .unusable, .paused, .heldBack, .cancelled: false
        }
    }
}
