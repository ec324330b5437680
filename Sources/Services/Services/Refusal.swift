import Feeds

/// A refusal that stops every pane's automatic requests until they could succeed.
struct Refusal: Equatable {
    /// Its name among the ledger's replies.
    static let query: String = "refusal"

    let code: String
    /// Infinite for a bad key, which only another key or a request that succeeds clears.
    let until: Timestamp

    init?(_ failure: Failure, spent: [SpentRequest], now: Timestamp) {
        guard case .refused(let code, _) = failure else { return nil }
        self.code = code
        switch code {
        case "apiKeyMissing", "apiKeyInvalid", "apiKeyDisabled": until = .infinity
        // The limit lifts no earlier than the oldest request that counts against it lapses.
        case "rateLimited", "apiKeyExhausted": until = max(now + .hour, (spent.first?.at ?? now) + RequestBudget.window)
        default: return nil
        }
    }

    init?(kept: KeptReply?, key: String, now: Timestamp) {
        guard let fields = kept?.body.split(separator: " "), fields.count == 3, fields[2] == Self.checksum(of: key),
            let until = Timestamp(fields[1]), until > now
        else { return nil }
        (code, self.until) = (String(fields[0]), until)
    }

    var failure: Failure { .refused(code: code, message: nil) }

    func kept(key: String, now: Timestamp) -> KeptReply {
        KeptReply(at: now, body: "\(code) \(until) \(Self.checksum(of: key))")
    }

    /// Enough to notice that the key has changed, and far too little to recover it.
    private static func checksum(of key: String) -> String {
        String(key.utf8.reduce(0) { ($0 * 257 + Int($1)) % 1_000_003 })
    }
}
