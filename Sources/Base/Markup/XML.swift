import NewsbellText

/// An XML file, parsed as far as its damage allows. Its own entities are never expanded, and nothing is fetched.
package struct XMLFile {
    /// A nameless element that holds the document element.
    package let root: Element
    /// A description of any damage that may have lost content.
    package let damage: String?

    /// - Parameters:
    ///   - bytes: The file.
    ///   - charset: The one that the server declared. The file's own declaration wins.
    ///   - prefixes: The prefix to give the elements of each namespace. An empty one means none.
    ///   - take: Called as each element closes. Returning true removes the element from the tree, so that a long
    ///     file need not be held in memory.
    package init(
        _ bytes: [UInt8], charset: String? = nil, prefixes: [String: String] = [:],
        take: @escaping (Element, _ ancestors: [Element]) -> Bool = { _, _ in false }
    ) throws(ParseFailure) {
        let decoded = try DecodedText(bytes, declared: bytes.xmlCharset ?? charset)

        let builder = TreeBuilder()
        builder.prefixes = prefixes
        builder.take = take
        try SAXParser.xml.parse(XMLMender.mended(Array(decoded.text.utf8)), into: builder)
        let isWhole = !builder.hasOpenElements && !builder.root.children.isEmpty
        builder.closeAll()
        root = builder.root
        if !isWhole, let error = builder.firstError {
            damage = "its XML is damaged at \(error.cleanedLine.limited(to: 120))"
        } else {
            damage = decoded.damage
        }
    }
}

extension [UInt8] {
    /// The character set that an XML declaration at the start names.
    package var xmlCharset: String? {
        let declaration = String(decoding: prefix(500).prefix { $0 != UInt8(ascii: ">") }, as: UTF8.self)
        guard let label = declaration.firstRange(of: "encoding") else { return nil }
        let name = ("charset" + declaration[label.upperBound...]).charsetParameter
        // A declaration that is readable as ASCII is not in UTF-16, whatever it says.
        return name == "utf-16" ? nil : name
    }
}
