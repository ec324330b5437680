import FoundationEssentials
import NewsbellHTTP
import NewsbellMarkup
import NewsbellModel
import NewsbellProviderKit
import NewsbellText

/// A downloaded page or file, which is turned into an article according to its format.
struct PageContent: Sendable {
    static let sizeLimit: Int = 16 << 20
    /// How much of a page is searched for its declarations.
    private static let headLength: Int = 16_384

    var url: String
    let bytes: [UInt8]
    private let contentType: String

    init(_ response: HTTPResponse) {
        url = response.url.withoutPassword
        bytes = [UInt8](response.body)
        contentType = response.headers["Content-Type"] ?? ""
    }

    var isPDF: Bool { bytes.starts(with: "%PDF-".utf8) }

    /// Where the page sends a browser with `<meta http-equiv="refresh">`.
    var forwardingAddress: String? {
        guard isHTML, let head = try? head,
            let refresh = head.firstDescendant(where: { $0["http-equiv"]?.lowercased() == "refresh" })?["content"],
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
        guard !isFeed(String(decoding: bytes.prefix(Self.headLength), as: UTF8.self)) else { throw .feed }
        guard bytes.count <= Self.sizeLimit else { throw .tooLarge(mebibytes: Self.sizeLimit >> 20) }
        let decoded = try decodedText()
        var article = try article(in: decoded.text)
        article.damage = decoded.damage.map { "The page is garbled: " + $0 }
        return article
    }

    private func article(in text: String) throws(ArticleFailure) -> Article {
        guard !text.utf8.prefix(1024).contains(0) else { throw .notText("a file") }
        if isHTML { return try Article(extractingFrom: text, url: url) }
        if isMarkdown { return try Article(markdown: text, url: url) }
        let isText = mediaType.hasPrefix("text/") || ["json", "xml", "script"].contains(where: mediaType.hasSuffix)
        guard isText || mediaType.isEmpty else { throw .notText("a file") }
        if let language, let listing = Article(code: text, language: language, url: url) { return listing }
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

    /// A source file's language, as its name gives it. Nil for prose.
    private var language: String? {
        let name = WebAddress(url)?.path.split(separator: "/").last?.lowercased() ?? ""
        if name == "makefile" || name == "dockerfile" { return name }
        guard let ending = name.firstMatch(of: /.\.([a-z][a-z0-9+]{0,5})$/)?.1 else { return nil }
        return ["txt", "text", "rst", "adoc", "org", "asc", "nfo"].contains(ending) ? nil : String(ending)
    }

    private var head: Element {
        get throws(ParseFailure) {
            try Element.parsing(html: String(decoding: bytes.prefix(Self.headLength), as: UTF8.self))
        }
    }

    private func decodedText() throws(ArticleFailure) -> DecodedText {
        do throws(ParseFailure) {
            guard let declared = contentType.charsetParameter else {
                return try DecodedText(bytes, declared: charsetInMarkup())
            }
            var decoded = try DecodedText(bytes, declared: declared)
            // The server's word counts, as in a browser, but any bytes pass for a one-byte character set.
            if decoded.damage == nil, declared != "utf-8", let other = try charsetInMarkup(),
                let otherText = try? DecodedText(bytes, declared: other), otherText.damage == nil,
                otherText.text != decoded.text
            {
                decoded.damage =
                    "its server and its markup declare different character sets, so some letters may be wrong"
            }
            return decoded
        } catch {
            throw .unreadable(error.reason)
        }
    }

    private func charsetInMarkup() throws(ParseFailure) -> String? {
        guard isHTML else { return nil }
        let declarations = try head.descendants { $0.name == "meta" }.compactMap { meta in
            meta["charset"]?.trimmed.nonEmpty ?? (meta["http-equiv"] == nil ? nil : meta["content"]?.charsetParameter)
        }
        // A declaration that is readable as ASCII is not in UTF-16, whatever it says.
        return bytes.xmlCharset ?? declarations.first { !$0.lowercased().hasPrefix("utf-16") }
    }
}
