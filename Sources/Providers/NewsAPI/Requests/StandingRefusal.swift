import NewsbellPlatform
import NewsbellProviderKit

/// A refusal that stops every pane's automatic requests until they could succeed.
struct StandingRefusal: Equatable {
    /// Its name among the ledger's replies.
    static let ledgerName: String = "refusal"

    let code: RefusalCode
    /// Nil for a bad key, which only another key or a request that succeeds clears.
    let end: Timestamp?

    /// Nil for an error that says nothing about other requests.
    init?(_ error: NewsAPIError, recentRequests: [SpentRequest], now: Timestamp) {
        guard case .refused(let code, _) = error else { return nil }
        self.code = code
        switch code {
        case .keyMissing, .keyInvalid, .keyDisabled:
            end = nil
        case .rateLimited, .keyExhausted:
            // The limit lifts no earlier than the oldest request that counts against it lapses.
            let oldest = recentRequests.first?.at ?? now
            end = max(now + .hour, oldest + RequestBudget.window)
        default:
            return nil
        }
    }

    /// Reads what `kept(key:now:)` wrote. Nil if the refusal is over, or was of another key.
    init?(kept: KeptReply?, key: String, now: Timestamp) {
        guard let fields = kept?.body.split(separator: " "), fields.count == 3 else { return nil }
        guard let end = Timestamp(fields[1]), end > now, fields[2] == Self.checksum(of: key) else { return nil }
        code = RefusalCode(name: String(fields[0]))
        self.end = end.isFinite ? end : nil
    }

    var error: NewsAPIError { .refused(code, message: nil) }

    /// The code, the end and a checksum of the key, with spaces between.
    func kept(key: String, now: Timestamp) -> KeptReply {
        KeptReply(at: now, body: "\(code.name) \(end ?? .infinity) \(Self.checksum(of: key))")
    }

    /// Enough to notice that the key has changed, and far too little to recover it.
    private static func checksum(of key: String) -> String {
        String(key.utf8.reduce(0) { ($0 * 257 + Int($1)) % 1_000_003 })
    }
}
