import NewsbellLibrary
import NewsbellPlatform
import NewsbellProviderKit

/// A refusal from NewsAPI that suspends automatic requests in every process until they could succeed.
struct StandingRefusal: Equatable {
    /// The name under which the refusal is stored among the library's cached replies.
    static let cacheKey: String = "refusal"

    let code: RefusalCode
    /// The time when the refusal expires. Nil for a bad key, which only a new key or a successful request clears.
    let end: Timestamp?

    /// Returns nil if the error does not apply to other requests.
    init?(_ error: NewsAPIError, recentRequests: [SpentRequest], now: Timestamp) {
        guard case .refused(let code, _) = error else { return nil }
        self.code = code
        switch code {
        case .keyMissing, .keyInvalid, .keyDisabled:
            end = nil
        case .rateLimited, .keyExhausted:
            // The limit cannot lift before the oldest counted request leaves the rate-limit window.
            let oldest = recentRequests.first?.at ?? now
            end = max(now + .hour, oldest + RequestBudget.window)
        default:
            return nil
        }
    }

    /// Parses the output of `kept(key:now:)`. Returns nil if the refusal has expired or was for another key.
    init?(kept: CachedReply?, key: String, now: Timestamp) {
        guard let fields = kept?.body.split(separator: " "), fields.count == 3 else { return nil }
        guard let end = Timestamp(fields[1]), end > now, fields[2] == Self.checksum(of: key) else { return nil }
        code = RefusalCode(name: String(fields[0]))
        self.end = end.isFinite ? end : nil
    }

    var error: NewsAPIError { .refused(code, message: nil) }

    /// Serializes the refusal as its code, its end and a checksum of the key, separated by spaces.
    func kept(key: String, now: Timestamp) -> CachedReply {
        CachedReply(at: now, body: "\(code.name) \(end ?? .infinity) \(Self.checksum(of: key))")
    }

    /// The checksum is long enough to detect a changed key, and far too short to reveal the key.
    private static func checksum(of key: String) -> String {
        String(key.utf8.reduce(0) { ($0 * 257 + Int($1)) % 1_000_003 })
    }
}
