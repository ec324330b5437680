import NewsbellPlatform

/// The main text of a page.
package struct Article: Equatable, Sendable {

    /// The final address, after any redirects.
    package var url: String
    package var title: String?
    package var author: String?
    package var time: Int?
    package var document: Document
    /// True if the page says that the rest is for subscribers.
    package var isCutByPaywall: Bool = false
    /// Why some of the text is wrong or missing, as a sentence.
    package var damage: String?
    /// The address at which the same article goes on.
    package var nextPage: String?
    package var fetchedAt: Timestamp = 0
    /// Set if this is the Wayback Machine's copy, to the time of that copy.
    package var archivedAt: Int?

    package init(url: String, document: Document) {
        self.url = url
        self.document = document
    }

}

extension Document {
    private static let wordsPerMinute: Int = 230

    /// Computing this reads the whole text.
    package var readingMinutes: Int {
        var spaces = 0
        var ideographs = 0
        for run in blocks.lazy.flatMap(\.allRuns) {
            spaces += run.text.utf8.count { $0 == UInt8(ascii: " ") }
            ideographs += run.text.unicodeScalars.count { (0x3040...0x9FFF).contains($0.value) }
        }
        // Chinese and Japanese have no spaces, and about two characters to a word.
        let words = blocks.count + spaces + ideographs / 2
        return max(1, (words + Self.wordsPerMinute / 2) / Self.wordsPerMinute)
    }
}

/// The user's reading position in an article.
package struct ArticlePlace: Equatable, Sendable {
    /// The block at the top of the screen, counting the heading as the first.
    package let block: Int
    /// The number of the block's lines that are above the screen.
    package let linesPassed: Int

    package init(block: Int, linesPassed: Int) {
        self.block = block
        self.linesPassed = linesPassed
    }
}

/// The reason that a link gave no article. All messages for these failures are defined here.
package enum ArticleFailure: Error, Equatable, Sendable {
    case unreachable(Failure)
    case refusedBySite(status: Int)
    case notFound(status: Int)
    case tooLarge(mebibytes: Int)
    case unreadable(String)
    /// The value names the kind of content, such as "a video".
    case notText(String)
    case needsScripts, paywall, cookieWall, botCheck, noText
    case needsPDFReader, notArchived

    package static let feed: ArticleFailure = .notText("a feed")

    package var sentence: String {
        switch self {
        case .unreachable(let failure): "The page could not be fetched: \(failure.sentence)"
        case .refusedBySite(let status): "The site refused to give the page (HTTP \(status))"
        case .notFound(let status): "The site has no such page (HTTP \(status))"
        case .tooLarge(let mebibytes): "The page is larger than \(mebibytes) MiB"
        case .unreadable(let reason): "The page cannot be read: \(reason)"
        case .notText(let kind): "The link is \(kind), not an article"
        case .needsScripts: "The page is built by scripts, and needs a browser"
        case .paywall: "The article is behind a paywall"
        case .cookieWall: "The page shows only a cookie notice"
        case .botCheck: "The site wants to check for a browser first"
        case .noText: "The page has no article text"
        case .needsPDFReader: "The link is a PDF; install pdftotext (poppler-utils) to read it here"
        case .notArchived: "The Wayback Machine has no copy of the page"
        }
    }

    /// Whether the site withholds or has lost a page that the Wayback Machine may have.
    package var mayBeArchived: Bool {
        switch self {
        case .unreachable, .refusedBySite, .notFound, .paywall, .cookieWall, .botCheck, .noText: true
        case .tooLarge, .unreadable, .notText, .needsScripts, .needsPDFReader, .notArchived: false
        }
    }
}
