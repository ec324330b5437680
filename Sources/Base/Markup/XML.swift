import CParsers
import NewsbellText

/// An XML file, read as far as it can be. Its entities are never expanded, and nothing that it names is fetched.
package struct XMLFile {
    /// Under a root that has no name.
    package let root: Element
    /// What is wrong with it, if that may have cost anything.
    package let damage: String?

    /// - Parameters:
    ///   - bytes: The file.
    ///   - charset: What its server declared. The file's own declaration comes first.
    ///   - prefixes: The prefix that the elements of each namespace get. The empty one is none.
    ///   - take: Is offered each element as it closes, with those around it. One that it takes is left out of the
    ///     tree, so that a long file need not be held whole.
    package init(
        _ bytes: [UInt8], charset: String? = nil, prefixes: [String: String] = [:],
        take: @escaping (Element, _ ancestors: [Element]) -> Bool = { _, _ in false }
    ) throws(ParseFailure) {
        let declared = bytes.markedCharset ?? bytes.xmlCharset ?? charset ?? "utf-8"
        let utf8 = Array(try String(decoding: bytes, charset: declared).utf8)
        let hasLostLetters = declared == "utf-8" && utf8.count != bytes.count

        let builder = try TreeBuilder()
        builder.prefixes = prefixes
        builder.take = take
        builder.isXML = true
        try builder.read(XMLMender.mended(utf8), with: parse_xml)
        let isWhole = !builder.hasOpenElements && !builder.root.children.isEmpty
        builder.closeAll()
        root = builder.root
        if !isWhole, let fault = builder.firstFault {
            damage = "its XML is damaged at \(fault.cleanedLine.limited(to: 120))"
        } else {
            damage =
                hasLostLetters ? "it is not UTF-8 and declares no other character set, so some letters show as �" : nil
        }
    }

}

extension [UInt8] {
    /// The character set that an XML declaration at the start names.
    package var xmlCharset: String? {
        let declaration = String(decoding: prefix(500).prefix { $0 != UInt8(ascii: ">") }, as: UTF8.self)
        guard let label = declaration.firstRange(of: "encoding") else { return nil }
        let name = ("charset" + declaration[label.upperBound...]).charsetParameter
        // What can be read this far is not in UTF-16, whatever it says.
        return name == "utf-16" ? nil : name
    }
}
