import Text

/// Splits HTML into text and the tags that matter. An unknown or unclosed tag is text, so `Vec<T>` survives.
struct MarkupTokens: Sequence, IteratorProtocol {
    enum Token {
        case text(String)
        case open(name: String, address: String?)
        case close(name: String)
    }

    static let blockTags: Set<String> = [
        "p", "br", "div", "li", "ul", "ol", "tr", "table", "blockquote", "h1", "h2", "h3", "h4", "hr", "figure",
    ]
    private static let knownTags: Set<String> = blockTags.union([
        "a", "i", "em", "pre", "code", "b", "strong", "u", "span", "font", "img", "td", "th", "tbody", "sup", "sub",
    ])

    private var rest: ArraySlice<UInt8>

    init(_ html: String) {
        rest = ArraySlice(html.utf8)
    }

    mutating func next() -> Token? {
        guard !rest.isEmpty else { return nil }
        if let tag = takeTag() { return tag }
        let end = rest.dropFirst().firstIndex(of: UInt8(ascii: "<")) ?? rest.endIndex
        defer { rest = rest[end...] }
        return .text(String(decoding: rest[..<end], as: UTF8.self).decodingEntities)
    }

    private mutating func takeTag() -> Token? {
        // Stopping at the next `<` keeps a long run of them linear.
        guard rest.first == UInt8(ascii: "<"),
            let end = rest.dropFirst().firstIndex(where: { $0 == UInt8(ascii: ">") || $0 == UInt8(ascii: "<") }),
            rest[end] == UInt8(ascii: ">")
        else { return nil }
        let inside = String(decoding: rest[..<end].dropFirst(), as: UTF8.self)
        let closes = inside.hasPrefix("/")
        let body = inside.dropFirst(closes ? 1 : 0)
        let name = body.prefix { !$0.isWhitespace && $0 != "/" }
        let attributes = body[name.endIndex...]
        // `a <b and c> d` is prose: real attributes have values.
        let isTag = attributes.contains("=") || attributes.allSatisfy { $0.isWhitespace || $0 == "/" }
        guard isTag, Self.knownTags.contains(name.lowercased()) else { return nil }
        rest = rest[end...].dropFirst()
        return closes ? .close(name: name.lowercased()) : .open(name: name.lowercased(), address: href(in: attributes))
    }

    private func href(in attributes: Substring) -> String? {
        guard let name = attributes.firstRange(of: "href=") else { return nil }
        let value = attributes[name.upperBound...]
        let quote = value.first.flatMap { "\"'".contains($0) ? $0 : nil }
        let address = value.dropFirst(quote == nil ? 0 : 1).prefix { $0 != quote ?? " " }
        return String(address).decodingEntities.cleanedLine.nonEmpty
    }
}
