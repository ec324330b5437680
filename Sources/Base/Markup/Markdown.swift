import CMD4C

extension String {
    /// Converts GitHub-flavoured Markdown to HTML.
    package func markdownAsHTML() throws(ParseFailure) -> String {
        var html: [UInt8] = []
        let append: @convention(c) (UnsafePointer<CChar>?, UInt32, UnsafeMutableRawPointer?) -> Void = {
            $2?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeRawBufferPointer(start: $0, count: Int($1))
        }
        // The pointer is safe because md4c uses it only during the call.
        let status = withUnsafeMutablePointer(to: &html) {
            md_html(self, UInt32(clamping: utf8.count), append, $0, md_github_dialect, 0)
        }
        guard status == 0 else { throw .outOfMemory }
        return String(decoding: html, as: UTF8.self)
    }
}
