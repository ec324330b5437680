import CCurl

/// A URL of any scheme, as libcurl parses it. Using the parser that makes the connections means that a check on a
/// host is a check on the host that is contacted, however it is spelled.
package struct URLParts: Equatable, Sendable {
    /// In lower case.
    package let scheme: String
    /// In lower case, with numeric addresses in their standard form. An IPv6 address keeps its brackets.
    package let host: String
    /// Nil unless the URL states one.
    let port: String?
    /// The user name and password, joined.
    let credentials: String
    let path: String
    let query: String?
    let fragment: String?

    /// The scheme may be left out, as it often is for a proxy.
    package init?(_ text: String) {
        let url = CurlURL()
        let flags = CURLU_ALLOW_SPACE | CURLU_PATH_AS_IS | CURLU_GUESS_SCHEME | CURLU_NON_SUPPORT_SCHEME
        guard url.set(text, flags: flags), let scheme = url[CURLUPART_SCHEME], let host = url[CURLUPART_HOST] else {
            return nil
        }
        self.scheme = scheme.lowercased()
        self.host = host.lowercased()
        port = url[CURLUPART_PORT]
        credentials = (url[CURLUPART_USER] ?? "") + (url[CURLUPART_PASSWORD] ?? "")
        path = url[CURLUPART_PATH] ?? "/"
        query = url[CURLUPART_QUERY]
        fragment = url[CURLUPART_FRAGMENT]
    }

    package var hostAndPort: String { host + portSuffix }

    var portSuffix: String { port.map { ":" + $0 } ?? "" }

    static func resolve(_ reference: String, against base: String) -> String? {
        let url = CurlURL()
        guard url.set(base, flags: CURLU_ALLOW_SPACE), url.set(reference, flags: CURLU_ALLOW_SPACE) else { return nil }
        return url[CURLUPART_URL]
    }
}

/// Owns one of libcurl's URL handles.
private struct CurlURL: ~Copyable {
    private let handle: OpaquePointer? = curl_url()

    deinit {
        curl_url_cleanup(handle)
    }

    /// If the handle holds a URL already, `text` may be relative to that URL.
    func set(_ text: String, flags: Int32) -> Bool {
        curl_url_set(handle, CURLUPART_URL, text, UInt32(flags)) == CURLUE_OK
    }

    subscript(part: CURLUPart) -> String? {
        var text: UnsafeMutablePointer<CChar>?
        guard curl_url_get(handle, part, &text, 0) == CURLUE_OK, let text else { return nil }
        defer { curl_free(text) }
        return String(cString: text)
    }
}
