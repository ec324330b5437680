import NewsbellHTTP

/// Why a request gave no result.
public enum HackerNewsError: Error, Equatable, Sendable {
    /// No reply came: no connection, no trusted certificate, or none before the deadline.
    case unreachable(reason: String)
    /// The service answered with this status instead of 200.
    case httpStatus(Int)
    /// The reply was not what the service documents, or was past a limit.
    case invalidReply(reason: String)
    /// The calling task was cancelled.
    case cancelled

    package init(_ error: HTTPError) {
        switch error {
        case .unreachable, .timedOut, .dropped, .refused: self = .unreachable(reason: error.reason)
        case .status(let status): self = .httpStatus(status)
        case .paused(let pause): self = .httpStatus(pause.status)
        case .heldBack(let cause): self.init(cause)
        case .tooLarge, .webPage, .unexpectedJSON, .unusable: self = .invalidReply(reason: error.reason)
        case .cancelled: self = .cancelled
        }
    }
}
