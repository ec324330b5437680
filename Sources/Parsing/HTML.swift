import CParsers

extension Element {
    /// The tree of a page or a part of one, under a root that has no name.
    package static func parsing(html: String) throws(ParseFailure) -> Element {
        let builder = try TreeBuilder()
        // libxml2 knows only HTML 4, and would put all that follows one of these inside it.
        builder.emptyNames = ["source", "track", "wbr", "embed", "keygen"]
        try builder.read(NamedCharacters.spelledOut(in: Array(html.utf8)), with: parse_html)
        return builder.root
    }
}
