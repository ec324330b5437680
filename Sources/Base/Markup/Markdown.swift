import CParsers

extension String {
    /// This Markdown, in GitHub's dialect, as HTML.
    package func markdownAsHTML() throws(ParseFailure) -> String {
        var html: [UInt8] = []
        let append: html_writer = { bytes, count, owner in
            let html = owner?.assumingMemoryBound(to: [UInt8].self)
            html?.pointee += UnsafeRawBufferPointer(start: bytes, count: Int(count))
        }
        // The library uses the pointer only during the call.
        let isConverted = withUnsafeMutablePointer(to: &html) {
            markdown_to_html(self, UInt32(clamping: utf8.count), append, $0)
        }
        guard isConverted else { throw .libraryMissing(package: "libmd4c-html0") }
        return String(decoding: html, as: UTF8.self)
    }
}
