import CMD4C

extension String {
    /// Converts GitHub-flavoured Markdown to HTML.
    package func markdownAsHTML() throws(ParseFailure) -> String {
        var html: [UInt8] = []
        let append: @convention(c) (UnsafePointer<CChar>?, UInt32, UnsafeMutableRawPointer?) -> Void = {
            $2?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeRawBufferPointer(start: $0, count: Int($1))
        }
        // Without this flag, a formula would lose its backslashes and underscores. With it, two prices lose the markup between them.
        let hasFormulas = contains("$$") || contains(/\$[^$\s][^$\n]{0,200}[\\^_][^$\n]{0,200}\$/)
        let flags = md_github_dialect | (hasFormulas ? UInt32(MD_FLAG_LATEXMATHSPANS) : 0)
        // The pointer is safe because md4c uses it only during the call.
        let status = withUnsafeMutablePointer(to: &html) {
            md_html(self, UInt32(clamping: utf8.count), append, $0, flags, 0)
        }
        guard status == 0 else { throw .outOfMemory }
        return String(decoding: html, as: UTF8.self)
    }
}
