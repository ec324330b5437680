import NewsbellPlatform

/// A failed request to a service, and the message that describes the failure.
package enum Failure: Error, Hashable, Sendable {
    case unreachable(String)
    case status(Int)
    case invalidReply(String)
    case emptyList
    case notPublishedYet
    /// The host responded with `status` and asked for no more requests before `until`.
    case paused(status: Int, until: Instant)
    /// newsbell's own limit on requests to the host allows no more before `until`.
    case rationed(until: Instant)
    /// The request, the key or the budget is at fault. The service's client supplies the advice.
    case refused(advice: String)

    package var sentence: String {
        switch self {
        case .unreachable(let reason): reason
        case .status(let status): "HTTP \(status)"
        case .invalidReply(let reason): "invalid reply: \(reason)"
        case .emptyList: "the service sent an empty list"
        case .notPublishedYet: "the service has not published it yet"
        case .paused(let status, _): "the service asked for a pause (HTTP \(status))"
        case .rationed: "newsbell has used its share of requests to this site"
        case .refused(let advice): advice
        }
    }

    /// Whether the network or the server is at fault.
    package var isOutage: Bool {
        if case .refused = self { false } else { true }
    }

    package var pauseEnd: Instant? {
        switch self {
        case .paused(_, let end), .rationed(let end): end
        default: nil
        }
    }
}
