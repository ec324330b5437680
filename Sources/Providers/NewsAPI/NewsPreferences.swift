import NewsbellModel
import NewsbellPlatform

package enum NewsCategory: String, CaseIterable, Sendable {
    case business, entertainment, general, health, science, sports, technology

    static var names: [String] { allCases.map(\.rawValue) }

    /// Returns nil if the feed is not a headlines feed.
    package init?(headlines feed: Feed) {
        guard feed.kind === FeedKind.headlines else { return nil }
        self = feed.argument.flatMap(NewsCategory.init) ?? .general
    }

    package var headlines: Feed {
        Feed(.headlines, argument: self == .general ? nil : rawValue)
    }
}

/// The user's settings for the headlines and the digest.
package struct NewsPreferences: Hashable, Sendable {
    package enum Recency: String, CaseIterable, Sendable {
        case today, week, month

        var length: Seconds {
            switch self {
            case .today: .day
            case .week: 7 * .day
            case .month: 30 * .day
            }
        }

        var phrase: String { self == .today ? "the last 24 hours" : "the last \(rawValue)" }
    }

    /// The codes that NewsAPI has used for headlines or for publishers.
    package static let countries: [String] = """
        ae ar at au be bg br ca ch cn co cu cz de eg es fr gb gr hk hu id ie il in is it jp kr lt lv ma mx my ng nl \
        no nz ph pk pl pt ro rs ru sa se sg si sk th tr tw ua us ve za zh
        """.split(separator: " ").map(String.init)

    package var country: String
    package var categories: [NewsCategory]
    package var recency: Recency

    package init(_ options: ServiceOptions) {
        country = options[.country] ?? ""
        let names = options[.categories]?.split(separator: ", ") ?? []
        categories = names.compactMap { NewsCategory(rawValue: String($0)) }
        recency = options[.recency].flatMap(Recency.init) ?? .week
    }

    package func write(to options: inout ServiceOptions) {
        options[.country] = country
        options[.categories] = categories.spelledOut
        options[.recency] = recency.rawValue
    }
}

extension [NewsCategory] {
    var spelledOut: String { map(\.rawValue).joined(separator: ", ") }
}
