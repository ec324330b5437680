package enum NewsCategory: String, CaseIterable, Sendable {
    case business, entertainment, general, health, science, sports, technology
}

/// What the headlines and the digest are made of.
package struct NewsPreferences: Hashable, Sendable {
    package enum Recency: String, CaseIterable, Sendable {
        case today, week, month

        package var length: Timestamp {
            switch self {
            case .today: .day
            case .week: 7 * .day
            case .month: 30 * .day
            }
        }

        package var phrase: String { self == .today ? "the last 24 hours" : "the last \(rawValue)" }
    }

    /// The codes that NewsAPI has used for headlines or for publishers.
    package static let countries: [String] = """
        ae ar at au be bg br ca ch cn co cu cz de eg es fr gb gr hk hu id ie il in is it jp kr lt lv ma mx my ng nl \
        no nz ph pk pl pt ro rs ru sa se sg si sk th tr tw ua us ve za zh
        """.split(separator: " ").map(String.init)

    package var country: String = "us"
    package var categories: [NewsCategory] = [.general, .technology, .science]
    package var recency: Recency = .week

    package init() {}
}
