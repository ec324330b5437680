import NewsbellLibrary
import NewsbellPlatform
import NewsbellProviderKit

/// A daily request allowance, of which at most half may be spent in any twelve hours.
struct RequestBudget: Sendable {
    static let window: Seconds = 12 * .hour
    private static let shortestPeriod: Seconds = 15 * .minute

    let perDay: Int

    private var perWindow: Int { perDay / 2 }
    /// The limit on automatic requests. The rest is reserved for the user's own requests.
    private var automaticCeiling: Int { perWindow * 7 / 10 }

    func left(after spent: [SpentRequest], now: Timestamp) -> Int {
        let leftToday = perDay - spent.count
        let leftInWindow = perWindow - recent(spent, now: now).count
        return max(0, min(leftToday, leftInWindow))
    }

    func allows(automatic: Bool, after spent: [SpentRequest], now: Timestamp) -> Bool {
        let reserve = automatic ? perWindow - automaticCeiling : 0
        return left(after: spent, now: now) > reserve
    }

    /// Returns the refresh period that spreads the automatic share over these queries and those of other processes.
    func period(for queries: Set<String>, after spent: [SpentRequest], now: Timestamp) -> Seconds {
        let others = recent(spent, now: now).filter(\.isAutomatic).map(\.query)
        let queryCount = max(1, queries.union(others).count)
        let refreshesEach = max(1, automaticCeiling / queryCount)
        return max(Self.shortestPeriod, Self.window / Seconds(refreshesEach))
    }

    /// When an automatic request is next allowed, or nil if the budget is too small for any.
    func nextAutomatic(after spent: [SpentRequest], now: Timestamp) -> Timestamp? {
        guard automaticCeiling > 0 else { return nil }
        let recent = recent(spent, now: now)
        guard recent.count >= automaticCeiling else { return now }
        let lastToLapse = recent[recent.count - automaticCeiling]
        return lastToLapse.at + Self.window + 1
    }

    /// The requests that count against the present window.
    func recent(_ spent: [SpentRequest], now: Timestamp) -> [SpentRequest] {
        spent.filter { $0.at >= now - Self.window }
    }
}
