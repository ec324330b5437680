import Text

package enum Feed: Hashable, Sendable {
    case news, top, best, ask, show, jobs, recap, saved, digest
    case search(String)
    /// A search as `/` makes it. It has no name, so it cannot be a tab.
    case lookup(Lookup)
    case headlines(NewsCategory?)
    case articles(String)
    case source(String)

    /// How a feed is kept fresh.
    package enum Pace: Sendable {
        /// At the `interval` setting, and by its event stream.
        case live
        case everyMinute
        /// When its source says, since requests are scarce.
        case metered
        /// Never: it is made from the user's marks.
        case local
    }

    /// The part of a ranked feed that counts for arrivals, alerts and the recap.
    package static let frontPageLength: Int = 30

    package var pace: Pace {
        switch self {
        case .news, .top, .best, .ask, .show, .jobs: .live
        case .search, .lookup: .everyMinute
        case .headlines, .articles, .source, .digest: .metered
        case .recap, .saved: .local
        }
    }

    package var isRanked: Bool {
        switch self {
        case .top, .best, .ask, .show: true
        default: false
        }
    }
}

extension Feed {
    package static let plainFeeds: [Feed] = [
        .news, .top, .best, .ask, .show, .jobs, .recap, .saved, .headlines(nil), .digest,
    ]

    package init?(name: String) {
        let kind = name.prefix { $0 != ":" }
        let argument = name[kind.endIndex...].dropFirst().cleanedLine.nonEmpty
        switch (kind.trimmed.lowercased(), argument) {
        case ("new", nil): self = .news
        case ("search", let words?): self = .search(words)
        case ("articles", let words?): self = .articles(words)
        case ("source", let id?): self = .source(id.lowercased())
        case ("headlines", let category?):
            guard let category = NewsCategory(rawValue: category.lowercased()) else { return nil }
            self = .headlines(category)
        case (let name, nil):
            guard let feed = Self.plainFeeds.first(where: { $0.name == name }) else { return nil }
            self = feed
        default: return nil
        }
    }

    package var name: String {
        switch self {
        case .news: "news"
        case .top: "top"
        case .best: "best"
        case .ask: "ask"
        case .show: "show"
        case .jobs: "jobs"
        case .recap: "recap"
        case .saved: "saved"
        case .digest: "digest"
        case .search(let words): "search:\(words)"
        case .lookup(let lookup): "/\(lookup.words)"
        case .headlines(let category): category.map { "headlines:\($0.rawValue)" } ?? "headlines"
        case .articles(let words): "articles:\(words)"
        case .source(let id): "source:\(id)"
        }
    }
}

package struct Lookup: Hashable, Sendable {
    package enum Order: String, CaseIterable, Sendable {
        case relevant = "most relevant"
        case newest
    }

    package enum Period: String, CaseIterable, Sendable {
        case always = "all time"
        case day = "past day"
        case week = "past week"
        case month = "past month"
        case year = "past year"

        package var length: Timestamp? {
            switch self {
            case .always: nil
            case .day: .day
            case .week: 7 * .day
            case .month: 30 * .day
            case .year: 365 * .day
            }
        }
    }

    package var words: String
    package var order: Order
    package var period: Period

    package init(words: String, order: Order = .relevant, period: Period = .always) {
        self.words = words
        self.order = order
        self.period = period
    }
}
