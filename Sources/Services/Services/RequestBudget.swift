import Feeds

/// The arithmetic of a daily allowance, of which at most half may go in any twelve hours.
struct RequestBudget: Sendable {
    static let window: Timestamp = 12 * .hour
    private static let shortestPeriod: Timestamp = 15 * .minute

    let perDay: Int

    private var perWindow: Int { perDay / 2 }
    /// Automatic requests stop here; the rest is kept for what the user asks for.
    private var automaticCeiling: Int { perWindow * 7 / 10 }

    func left(after spent: [SpentRequest], now: Timestamp) -> Int {
        max(0, min(perDay - spent.count, perWindow - recent(spent, now: now).count))
    }

    func allows(automatic: Bool, after spent: [SpentRequest], now: Timestamp) -> Bool {
        left(after: spent, now: now) > (automatic ? perWindow - automaticCeiling : 0)
    }

    /// The time between refreshes that spreads the automatic share over these queries and other panes'.
    func period(for queries: Set<String>, after spent: [SpentRequest], now: Timestamp) -> Timestamp {
        let all = queries.union(recent(spent, now: now).filter(\.isAutomatic).map(\.query))
        return max(Self.shortestPeriod, Self.window / Timestamp(max(1, automaticCeiling / max(1, all.count))))
    }

    /// When an automatic request is next allowed; nil if the budget is too small for any.
    func nextAutomatic(after spent: [SpentRequest], now: Timestamp) -> Timestamp? {
        guard automaticCeiling > 0 else { return nil }
        let recent = recent(spent, now: now)
        return recent.count < automaticCeiling ? now : recent[recent.count - automaticCeiling].at + Self.window + 1
    }

    func recent(_ spent: [SpentRequest], now: Timestamp) -> [SpentRequest] {
        spent.filter { $0.at >= now - Self.window }
    }
}
