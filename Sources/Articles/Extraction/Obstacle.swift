import NewsbellMarkup
import NewsbellModel
import NewsbellText

/// Detects that the extracted text is not an article but, for example, a paywall or a cookie notice.
struct Obstacle {
    /// A text shorter than this that has a notice's wording is taken to be that notice.
    private static let longestNotice: Int = 700
    private static let longestPaywallTeaser: Int = 2000
    private static let shortestSentence: Int = 40
    private static let botWords: [String] = [
        "you are human", "you are a human", "not a robot", "not a bot", "checking your browser", "unusual traffic",
    ]
    private static let scriptWords: [String] = [
        "enable javascript", "requires javascript", "javascript is disabled", "javascript is required",
        "javascript is not available", "javascript enabled", "turn on javascript", "enable js", "loading please wait",
    ]
    private static let paywallWords: [String] = [
        "subscribe to continue", "subscribe to read", "subscribe to keep reading", "in to continue reading",
        "subscribers only",
        "already a subscriber", "is for subscribers", "for paid subscribers", "for paying subscribers", "in to read",
        "to read the full article", "to read the full story",
    ]
    private static let cookieWords: [String] = ["we use cookies", "accept all", "accept cookies", "cookie policy"]

    private let facts: PageFacts
    private let labels: [Label]
    private let length: Int
    private let hasSentence: Bool
    private let pictureCount: Int
    /// The title and the text, if that is short enough to be in doubt.
    private var words: String = ""
    private var hasPaywallNotice: Bool = false

    /// - Parameters:
    ///   - document: The extracted text.
    ///   - labels: The labels of the element that held the text, and of its nearest ancestors.
    ///   - facts: The page's metadata.
    ///   - pageText: All the visible text of the page.
    init(document: Document, labels: [Label], facts: PageFacts, pageText: String) {
        self.facts = facts
        self.labels = labels
        let lengths = document.blocks.filter(\.isBodyText).map(\.text.utf8.count)
        length = lengths.reduce(0, +)
        hasSentence = lengths.contains { $0 >= Self.shortestSentence }
        pictureCount = document.blocks.count(where: \.isPicture)
        if length < Self.longestPaywallTeaser {
            words = ((facts.title ?? "") + " " + document.plainText.limited(to: 20_000)).plainWords
        }
        // Many complete articles have a paywall notice or paywall metadata, but not both.
        if length < Self.longestPaywallTeaser || facts.isForSubscribers {
            hasPaywallNotice = Self.paywallWords.contains(
                where: pageText.cleanedLine.limited(to: 60_000).plainWords.contains)
        }
    }

    var failure: ArticleFailure? {
        if labels.contains(.consent), length < 10 * Self.longestNotice { return .cookieWall }
        guard length < Self.longestPaywallTeaser else { return nil }
        if facts.hasConsentButton, !isMarkedAsContent, words.contains("cookie") { return .cookieWall }
        if Self.botWords.contains(where: (facts.title ?? "").plainWords.contains), !isMarkedAsContent {
            return .botCheck
        }
        guard length < Self.longestNotice else { return nil }

        if facts.isVideo { return .notText("a video") }
        if isCutByPaywall, length < Self.longestNotice / 2 || has(Self.paywallWords) { return .paywall }
        if has(Self.botWords), !isMarkedAsContent { return .botCheck }
        if has(Self.scriptWords), !isMarkedAsContent { return .needsScripts }
        if has(Self.cookieWords), !isMarkedAsContent { return .cookieWall }
        guard hasNoText else { return nil }
        if facts.hasPlayer { return .notText("a video") }
        return facts.hasScripts ? .needsScripts : .noText
    }

    var isCutByPaywall: Bool {
        hasPaywallNotice || (facts.isForSubscribers && length < Self.longestPaywallTeaser)
    }

    /// Whether the page declares itself an article, in which case even a short text is accepted.
    private var isMarkedAsContent: Bool { facts.hasArticleElement || facts.time != nil }

    private var hasNoText: Bool {
        let isGallery = pictureCount > 1 && facts.headline != nil && isMarkedAsContent
        if (length == 0 && !isGallery) || labels.prefix(2).contains(.clutter) { return true }
        return facts.hasScripts && !hasSentence && !isMarkedAsContent && facts.headline == nil
    }

    private func has(_ phrases: [String]) -> Bool {
        phrases.contains(where: words.contains)
    }
}

extension Document.Block {
    fileprivate var isBodyText: Bool {
        switch kind {
        case .paragraph: linkShare < 0.85
        case .code, .table, .formula: true
        case .heading, .picture, .caption, .rule: false
        }
    }
}
