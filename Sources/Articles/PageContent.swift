import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// A downloaded page or file, which is turned into an article according to its format.
struct PageContent: Sendable {
    /// How much of a page is searched for its declaration of a character set.
    private static let headLength: Int = 16_384

    let url: String
    let bytes: [UInt8]
    private let contentType: String

    init(_ response: HTTPResponse) {
        url = response.url.withoutPassword
        bytes = [UInt8](response.body)
        contentType = response.headers["Content-Type"] ?? ""
    }

    var isPDF: Bool { bytes.starts(with: "%PDF-".utf8) }

    /// The target of a small page that only redirects with `<meta http-equiv="refresh">`.
    var forwardingAddress: String? {
        guard isHTML, bytes.count < Self.headLength / 4,
            let page = try? Element.parsing(html: String(decoding: bytes, as: UTF8.self)),
            let refresh = page.firstDescendant(where: { $0["http-equiv"]?.lowercased() == "refresh" })?["content"],
            let sign = refresh.firstIndex(of: "=")
        else { return nil }
        return WebAddress(SettingValue.unquoted(refresh[sign...].dropFirst().cleanedLine), relativeTo: url)?.text
    }

    /// A description such as "a video" for a content type that cannot hold text, and so is not downloaded.
    static func unreadableKind(ofType contentType: String) -> String? {
        switch contentType.lowercased().prefix(while: { $0 != "/" }) {
        case "video": "a video"
        case "audio": "a recording"
        case "image": "a picture"
        case "font", "model": "a file"
        default: nil
        }
    }

    func article() throws(ArticleFailure) -> Article {
        if let kind = Self.unreadableKind(ofType: contentType) { throw .notText(kind) }
        let text = try text()
        guard !text.utf8.prefix(1024).contains(0) else { throw .notText("a file") }

        guard !isFeed(text) else { throw .feed }
        if isHTML { return try Article(extractingFrom: text, url: url) }
        if isMarkdown { return try Article(markdown: text, url: url) }
        let isText = mediaType.hasPrefix("text/") || ["json", "xml", "script"].contains(where: mediaType.hasSuffix)
        guard isText || mediaType.isEmpty else { throw .notText("a file") }
        return try Article(plainText: text, url: url)
    }

    private var mediaType: String { contentType.prefix { $0 != ";" }.trimmed.lowercased() }

    private var isHTML: Bool {
        mediaType.contains("html") || (mediaType.isEmpty && bytes.first { $0 > 0x20 } == UInt8(ascii: "<"))
    }

    /// Servers give feeds all sorts of types, so this goes by the first element, or by JSON Feed's version.
    private func isFeed(_ text: String) -> Bool {
        let start = text.prefix(2000).drop { $0.isWhitespace || $0 == "\u{FEFF}" }
        if start.hasPrefix("{") { return start.contains("jsonfeed.org") }
        guard start.hasPrefix("<") else { return false }
        let firstTag = start.split(separator: "<").first { $0.first?.isLetter == true }
        return ["rss", "feed", "rdf:RDF"].contains(firstTag?.prefix { $0 != ">" && !$0.isWhitespace })
    }

    /// Most servers call a Markdown file plain text, or nothing at all.
    private var isMarkdown: Bool {
        let path = WebAddress(url)?.path.lowercased() ?? ""
        return mediaType.hasSuffix("markdown") || path.hasSuffix(".md") || path.hasSuffix(".markdown")
    }

    private func text() throws(ArticleFailure) -> String {
        do throws(ParseFailure) {
            var declared = bytes.markedCharset ?? contentType.charsetParameter ?? (isHTML ? bytes.xmlCharset : nil)
            if declared == nil, isHTML {
                declared = try charsetInMarkup()
            }
            return try String(decoding: bytes, charset: declared ?? "utf-8")
        } catch {
            throw .unreadable(error.reason)
        }
    }

    private func charsetInMarkup() throws(ParseFailure) -> String? {

        let head = try Element.parsing(html: String(decoding: bytes.prefix(Self.headLength), as: UTF8.self))
        let declarations = head.descendants { $0.name == "meta" }.compactMap { meta in
            meta["charset"]?.trimmed.nonEmpty ?? (meta["http-equiv"] == nil ? nil : meta["content"]?.charsetParameter)
        }
        return declarations.first
    }
}
