import NewsModel
import Parsing

/// Tells when what was found on a page is no article, and why.
struct Obstacle {
    /// With less prose than this, a text that has the words of a notice is that notice.
    private static let longestNotice: Int = 700
    private static let longestPaywallTeaser: Int = 2000
    private static let shortestArticle: Int = 40
    private static let botWords: [String] = [
        "you are human", "you are a human", "not a robot", "checking your browser", "just a moment", "unusual traffic",
    ]
    private static let scriptWords: [String] = [
        "enable javascript", "requires javascript", "javascript is disabled", "javascript is required",
        "javascript is not available", "javascript enabled", "turn on javascript", "enable js",
    ]
    private static let paywallWords: [String] = [
        "subscribe to continue", "subscribe to read", "to continue reading", "to keep reading", "subscribers only",
        "already a subscriber", "for subscribers", "for paid subscribers", "for paying subscribers", "sign in to read",
        "log in to read", "to read the full",
    ]
    private static let cookieWords: [String] = [
        "use cookies", "uses cookies", "accept all", "accept cookies", "cookie policy",
    ]

    private let facts: PageFacts
    private let isFromClutter: Bool
    private let isFromConsentNotice: Bool
    private let length: Int
    private let prose: Int
    /// These two are empty for a text that is too long to be in doubt.
    private var words: String = ""
    private var pageWords: String = ""

    /// - Parameters:
    ///   - document: What was found.
    ///   - labels: Those of the elements that it was found in.
    ///   - facts: What the page says about itself.
    ///   - pageText: All that the page shows.
    init(document: Document, labels: [Label], facts: PageFacts, pageText: String) {
        isFromClutter = labels.prefix(2).contains(.clutter)
        isFromConsentNotice = labels.contains(.consent)
        self.facts = facts
        let blocks = document.blocks.filter { block in
            switch block.kind {
            case .paragraph: block.linkShare < 0.7
            case .code, .table: true
            case .heading, .picture, .caption, .rule: false
            }
        }
        length = blocks.reduce(0) { $0 + $1.text.utf8.count }
        prose = blocks.map(\.text.utf8.count).filter { $0 >= Self.shortestArticle / 2 }.reduce(0, +)
        if length < Self.longestPaywallTeaser {
            words = document.plainText.limited(to: 20_000).plainWords
            pageWords = pageText.cleanedLine.limited(to: 20_000).plainWords
        }
    }

    var failure: ArticleFailure? {
        if isFromConsentNotice, length < 10 * Self.longestNotice { return .cookieWall }
        guard length < Self.longestNotice else { return nil }
        if facts.isVideo { return .notText("a video") }
        if Self.botWords.contains(where: words.contains) { return .botCheck }
        if Self.scriptWords.contains(where: words.contains) { return .needsScripts }
        if isCutByPaywall, length < Self.longestNotice / 2 || Self.paywallWords.contains(where: words.contains) {
            return .paywall
        }
        if Self.cookieWords.contains(where: words.contains) { return .cookieWall }
        guard prose < Self.shortestArticle || isFromClutter else { return nil }
        if facts.hasPlayer { return .notText("a video") }
        if facts.hasScripts { return .needsScripts }
        return length == 0 || isFromClutter ? .noText : nil
    }

    var isCutByPaywall: Bool {
        length < Self.longestPaywallTeaser
            && (facts.isForSubscribers || Self.paywallWords.contains(where: pageWords.contains))
    }
}
