import NewsbellPlatform

/// How often Lobsters may be asked, by all of this user's processes together.
enum RequestLimits {
    /// The part of each limit that a kind of request may fill, so that the less urgent leave room for the rest.
    enum Share: Double {
        case list = 1
        case discussion = 0.9
        case background = 0.75
        case preview = 0.6
    }

    /// The site allows 30, 100 and 400. The margin leaves room for a browser at the same address.
    private static let limits: [(window: Seconds, count: Double)] = [(.minute, 26), (10 * .minute, 90), (.hour, 360)]

    /// The site allows 4 a second, and requests can bunch up on the way.
    private static let perSecond: Int = 2

    /// The time from which one more request keeps within every limit.
    /// - Parameters:
    ///   - times: The times of earlier requests, oldest first.
    ///   - share: The kind of the next request.
    /// - Returns: A time in the past if nothing holds the request back.
    static func earliestRequest(after times: [Timestamp], share: Share) -> Timestamp {
        func time(whenFewerThan count: Int, lieWithin window: Seconds) -> Timestamp {
            times.dropLast(count - 1).last.map { $0 + window } ?? 0
        }
        let byLimit = limits.map { time(whenFewerThan: Int($0.count * share.rawValue), lieWithin: $0.window) }
        return byLimit.reduce(time(whenFewerThan: perSecond, lieWithin: 1), max)
    }
}
