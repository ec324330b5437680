import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// The contents of a feed file, independent of its format.
package struct ParsedFeed: Sendable {
    /// The reason why a file cannot be read as a feed.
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
    /// The polling interval that the feed asks for.
    var suggestedInterval: Seconds = 0
    /// A description of damage to the file, which may have lost entries or characters.
    package var damage: String?

    /// - Parameters:
    ///   - bytes: The file.
    ///   - charset: The charset that the server declared.
    ///   - address: The file's address after redirects, without a password.
    /// - Returns: The feed's title and entries.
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

/// An entry of a feed, with sanitized strings and absolute addresses.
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
    ///   - title: The title as plain text.
    ///   - link: The address of the entry's page.
    ///   - html: The entry's content or summary.
    ///   - enclosures: The addresses of attached files.
    ///   - base: The base for relative addresses in `html`.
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
    /// This HTML as one line of plain text.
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

    /// This plain text as HTML, with its line breaks preserved.
    var textAsHTML: String {
        escapingMarkup.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).joined(separator: "<br>")
    }

    /// Resolves this reference against `base`. Returns nil unless the result is an http(s) address.
    func asLink(from base: String) -> String? {
        guard let reference = asAddress else { return nil }
        return WebAddress(reference, relativeTo: base)?.text.withoutPassword
    }
}
