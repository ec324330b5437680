import CCurl
import FoundationEssentials
import NewsbellPlatform

// What a reply says about the state of its host.

extension HostPause {
    /// For a 429 that does not say how long to wait.
    private static let unstatedLength: Seconds = 15
    /// One mistaken header must not stop the reader for days.
    private static let longest: Seconds = .hour

    /// Nil if the reply asks for no pause.
    init?(askedBy response: HTTPResponse, now: ClockReading) {
        // Some services send a 403 for a rate limit.
        guard [403, 429].contains(response.status) || response.status >= 500 else { return nil }
        let length: Seconds
        if let stated = Self.statedLength(in: response, now: now) {
            length = min(max(1, stated), .day)
        } else if response.status == 429 {
            length = Self.unstatedLength
        } else {
            return nil
        }
        self.init(status: response.status, end: now.instant + min(length, Self.longest), askedEnd: now.instant + length)
    }

    /// `Retry-After` holds seconds or a date. `RateLimit-Reset` holds seconds or a Unix time.
    private static func statedLength(in response: HTTPResponse, now: ClockReading) -> Seconds? {
        let headers = response.headers
        let retryAfter = headers["Retry-After"]
        if let seconds = retryAfter.flatMap(Seconds.init), !seconds.isNaN { return seconds }
        // Some servers send `RateLimit-Reset` with every reply, so it counts only in a 429.
        let reset = response.status == 429 ? headers["RateLimit-Reset"].flatMap { UInt32($0) }.map(Timestamp.init) : nil
        if let reset, retryAfter == nil, reset <= .day { return reset }

        guard let end = retryAfter.flatMap(time(inDate:)) ?? reset else { return nil }
        // The time is by the server's clock, which may differ from ours.
        let start = headers["Date"].flatMap(time(inDate:)) ?? now.wallTime
        return end - start
    }

    private static func time(inDate text: String) -> Timestamp? {
        unixTime(ofMailDate: text).map(Timestamp.init)
    }
}

/// Reads a date such as `Thu, 05 Mar 2026 14:02:00 GMT`.
package func unixTime(ofMailDate text: String) -> Int? {
    let time = curl_getdate(text, nil)
    return time < 0 ? nil : time
}

extension HTTPResponse {
    /// Whether the body starts as HTML does.
    var looksLikeWebPage: Bool { firstVisibleByte == UInt8(ascii: "<") }

    private var firstVisibleByte: UInt8? { body.first { $0 > 0x20 } }

    /// The failure that this reply counts as for the host's gate. Only the ends of the body are checked.
    func signOfTrouble(expectingJSON: Bool) -> HTTPError? {
        guard status < 400 else { return .status(status) }
        guard status == 200, expectingJSON else { return nil }
        if looksLikeWebPage { return .webPage }
        guard let first = firstVisibleByte, let last = body.last(where: { $0 > 0x20 }) else { return .unexpectedJSON }
        switch (Unicode.Scalar(first), Unicode.Scalar(last)) {
        case ("{", "}"), ("[", "]"), ("0"..."9", "0"..."9"): return nil
        case ("n", "l"): return .unusable("the service answers null")
        default: return .unexpectedJSON
        }
    }
}
