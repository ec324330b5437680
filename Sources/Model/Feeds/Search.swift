import NewsbellPlatform
import NewsbellText

/// How a service is searched as the user types.
package struct SearchDescription: Sendable {
    /// The results are a feed of this kind, with the words as its argument.
    package let kind: FeedKind
    /// The kind of feed that the search becomes when it is kept as a tab.
    package let tabKind: FeedKind
    package let prompt: String
    /// The paragraphs that are shown before anything is typed.
    package let invitation: [Message]
    /// The pause in typing after which the search is sent.
    package let pause: Seconds
    /// A shorter query is sent only when the user submits it.
    package let shortestAutomaticQuery: Int
    /// Whether the service takes a `SearchRefinement`.
    package let isRefinable: Bool

    /// True if each search spends request budget. A metered search is offered only in its own service's feeds.
    package let isMetered: Bool

    package init(
        kind: FeedKind, tabKind: FeedKind, prompt: String, invitation: [Message], pause: Seconds,
        shortestAutomaticQuery: Int = 1, isRefinable: Bool = false, isMetered: Bool = false
    ) {
        self.kind = kind
        self.tabKind = tabKind
        self.isMetered = isMetered
        self.prompt = prompt
        self.invitation = invitation
        self.pause = pause
        self.shortestAutomaticQuery = shortestAutomaticQuery
        self.isRefinable = isRefinable
    }
}

package struct SearchRefinement: Hashable, Sendable {
    package enum Order: String, CaseIterable, Sendable {
        case points = "most points"
        case newest
    }

    package enum Period: String, CaseIterable, Sendable {
        case always = "all time"
        case day = "past day"
        case week = "past week"
        case month = "past month"
        case year = "past year"

        package var length: Seconds? {
            switch self {
            case .always: nil
            case .day: .day
            case .week: 7 * .day
            case .month: 30 * .day
            case .year: 365 * .day
            }
        }
    }

    package var order: Order = .points
    package var period: Period = .always

    package init() {}
}
