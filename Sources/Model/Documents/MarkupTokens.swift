import NewsbellMarkup
import NewsbellText

/// Splits a snippet of HTML into text and known tags. An unknown or unclosed tag counts as text, so `Vec<T>`
/// survives, which it would not in an HTML parser.
struct MarkupTokens: Sequence, IteratorProtocol {
    enum Token {
        case text(String)
        /// `value` is a link's address, or the first number of a list.
        case open(name: String, value: String?)
        case close(name: String)
    }

    static let blockTags: Set<String> = [
        "p", "br", "div", "li", "ul", "ol", "tr", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "hr",
        "figure",
    ]
    private static let knownTags: Set<String> = blockTags.union([
        "a", "i", "em", "pre", "code", "b", "strong", "u", "span", "font", "img", "td", "th", "tbody", "sup", "sub",
        "del", "thead",
    ])
    private static let tagStart: UInt8 = UInt8(ascii: "<")
    private static let tagEnd: UInt8 = UInt8(ascii: ">")

    private var rest: ArraySlice<UInt8>

    init(_ html: String) {
        rest = ArraySlice(html.utf8)
    }

    mutating func next() -> Token? {
        guard !rest.isEmpty else { return nil }
        return takeTag() ?? takeText()
    }

    private mutating func takeText() -> Token {
        let end = rest.dropFirst().firstIndex(of: Self.tagStart) ?? rest.endIndex
        let text = String(decoding: rest[..<end], as: UTF8.self)
        rest = rest[end...]
        return .text(text.decodingEntities)
    }

    private mutating func takeTag() -> Token? {
        guard rest.first == Self.tagStart else { return nil }
        // Stopping at the next `<` keeps a long run of them from being searched again and again.
        let bracket = rest.dropFirst().firstIndex { $0 == Self.tagEnd || $0 == Self.tagStart }
        guard let end = bracket, rest[end] == Self.tagEnd else { return nil }

        let inside = String(decoding: rest[..<end].dropFirst(), as: UTF8.self)
        let isClosing = inside.hasPrefix("/")
        let body = isClosing ? inside.dropFirst() : inside[...]
        let writtenName = body.prefix { !$0.isWhitespace && $0 != "/" }
        let name = writtenName.lowercased()
        let attributes = body[writtenName.endIndex...]
        // `a <b and c> d` is prose: real attributes have values.
        let isTag = attributes.contains("=") || attributes.allSatisfy { $0.isWhitespace || $0 == "/" }
        guard isTag, Self.knownTags.contains(name) else { return nil }

        rest = rest[end...].dropFirst()
        return isClosing
            ? .close(name: name) : .open(name: name, value: value(of: name == "ol" ? "start" : "href", in: attributes))
    }

    private func value(of name: String, in attributes: Substring) -> String? {
        guard let label = attributes.firstRange(of: name + "=") else { return nil }
        var value = attributes[label.upperBound...]
        var terminator: Character = " "
        if let quote = value.first, quote == "\"" || quote == "'" {
            terminator = quote
            value = value.dropFirst()
        }
        return String(value.prefix { $0 != terminator }).decodingEntities.cleanedLine.nonEmpty
    }
}
