/// Why a request gave nothing to use.
package indirect enum HTTPError: Error, Equatable, Sendable {
    /// No reply came, for a reason that may pass.
    case unreachable(String)
    /// No reply came before the deadline. The text names the proxy, if there is one.
    case timedOut(String)
    /// The request was given up with its connection, because another to the same host had gone silent.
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
    /// The request was not sent, because so many before it have failed. This is how the last one did.
    case heldBack(after: HTTPError)
    case cancelled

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

    /// Whether trying again at once could help.
    package var isTemporary: Bool {
        switch self {
        case .unreachable, .timedOut, .dropped, .unexpectedJSON: true
        case .status(let status): status >= 500 || status == 408 || status == 429
        case .refused, .tooLarge, .webPage, .unusable, .paused, .heldBack, .cancelled: false
        }
    }
}
