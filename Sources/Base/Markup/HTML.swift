extension Element {
    /// Parses a page or a fragment into a tree whose root has no name.
    package static func parsing(html: String) throws(ParseFailure) -> Element {
        let builder = TreeBuilder()
        // libxml2 knows only HTML 4, and would nest everything after one of these tags inside it.
        builder.voidNames = ["source", "track", "wbr", "embed", "keygen"]
        var bytes = Array(html.utf8)
        // libxml2 would take a NUL for the end of the page.
        bytes.removeAll { $0 == 0 }
        try SAXParser.html.parse(EntityDecoder.replacingEntities(in: bytes, with: \.asNumericEntities), into: builder)
        return builder.root
    }
}
