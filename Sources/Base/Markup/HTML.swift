extension Element {
    /// Parses a page or a fragment into a tree whose root has no name.
    package static func parsing(html: String) throws(ParseFailure) -> Element {
        var bytes = Array(html.utf8)
        // libxml2 would take a NUL for the end of the page.
        bytes.removeAll { $0 == 0 }
        let mended = EntityDecoder.replacingEntities(in: try HTMLMender.mended(bytes), with: \.asNumericEntities)
        let builder = TreeBuilder()
        try SAXParser.html.parse(mended, into: builder)
        return builder.root.children.first ?? builder.root
    }
}
