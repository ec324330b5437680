import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// A feed's file, whatever its format.
package struct ParsedFeed: Sendable {
    /// Why a file is no feed.
    package enum Failure: Error, Equatable {
        case webPage
        case unreadable(String)

        package var reason: String {
            switch self {
            case .webPage: "it is a web page and not a feed; perhaps a sign-in or a check for browsers"
            case .unreadable(let reason): reason
            }
        }
    }

    static let mostEntries: Int = 50_000

    package var title: String?
    package var entries: [ParsedEntry] = []
    /// The time between polls that it asks for.
    var suggestedInterval: Seconds = 0
    /// Why entries or letters may be missing.
    package var damage: String?

    /// - Parameters:
    ///   - bytes: The file.
    ///   - charset: What its server declared.
    ///   - address: Where it came from, after redirects and without a password.
    /// - Returns: Its title and its entries.
    package static func reading(_ bytes: [UInt8], charset: String? = nil, from address: String) throws(Failure)
        -> ParsedFeed
    {
        let isJSON = bytes.first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "{")
        let feed =
            isJSON ? try JSONFeed.read(bytes, from: address) : try XMLFeed.read(bytes, charset: charset, from: address)
        guard feed.entries.count <= mostEntries else { throw .unreadable("it has more than \(mostEntries) entries") }
        return feed
    }
}

extension ParsedFeed {
    static func reading(_ response: HTTPResponse) throws(Failure) -> ParsedFeed {
        try reading(
            [UInt8](response.body), charset: response.headers["Content-Type"]?.charsetParameter,
            from: response.url.withoutPassword)
    }
}

/// Its strings are clean, and its addresses absolute.
package struct ParsedEntry: Sendable {
    private static let longestText: Int = 1_000_000
    private static let longestStandInTitle: Int = 100

    var guid: String?
    package private(set) var title: String = ""
    package private(set) var url: String?
    package var author: String?
    package var time: Int?
    package private(set) var text: Markup?

    /// - Parameters:
    ///   - title: Plain text.
    ///   - link: Its page.
    ///   - html: Its content or its summary.
    ///   - enclosures: The addresses of the files that come with it.
    ///   - base: What the addresses in `html` are relative to.
    init(title: String?, link: String?, html: String?, enclosures: [String], base: String) {
        let content = html?.limited(to: Self.longestText) ?? ""
        let attached = enclosures.map { "<p><a href=\"\($0.escapingMarkup)\">Attached file</a></p>" }.joined()
        url = link ?? enclosures.first
        if !attached.isEmpty || content.utf8.contains(where: { $0 > 0x20 }) {
            text = Markup(page: content + attached, base: base.escapingMarkup)
        }
        let standIn = { content.limited(to: 4000).htmlAsLine?.limited(to: Self.longestStandInTitle) }
        self.title = title ?? standIn() ?? url?.limited(to: Story.longestTitle) ?? "(untitled)"
    }
}

extension String {
    /// The words of this HTML.
    var htmlAsLine: String? {
        guard utf8.contains(where: { $0 == UInt8(ascii: "<") || $0 == UInt8(ascii: "&") }) else { return asPlainTitle }
        guard
            let page = try? NewsbellMarkup.Element.parsing(
                html: "<div>" + replacing("<br", with: " <br").replacing("<p", with: " <p"))
        else { return nil }
        page.removeDescendants { $0.name == "script" || $0.name == "style" }
        return page.text.asPlainTitle
    }

    var asPlainTitle: String? { cleanedLine.limited(to: Story.longestTitle).nonEmpty }

    /// This plain text, with its paragraphs and line breaks.
    var textAsHTML: String {
        escapingMarkup.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).joined(separator: "<br>")
    }

    /// Nil unless it leads to an http(s) address.
    func asLink(from base: String) -> String? {
        guard let reference = asAddress else { return nil }
        return WebAddress(reference, relativeTo: base)?.text.withoutPassword
    }
}
