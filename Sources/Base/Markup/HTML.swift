import CParsers

extension Element {
    /// The tree of a page or a part of one, under a root that has no name.
    package static func parsing(html: String) throws(ParseFailure) -> Element {
        let builder = try TreeBuilder()
        // libxml2 knows only HTML 4, and would put all that follows one of these inside it.
        builder.emptyNames = ["source", "track", "wbr", "embed", "keygen"]
        var bytes = Array(html.utf8)
        // The library would take a NUL for the end of the page.
        bytes.removeAll { $0 == 0 }
        try builder.read(NamedCharacters.spelledOut(in: bytes), with: parse_html)
        return builder.root
    }
}
