/// An http(s) address: the only kind that newsbell opens or fetches from remote text.
package struct WebAddress: Equatable, Sendable {
    /// The address exactly as it was given.
    package let text: String
    let parts: URLParts

    package init?(_ text: String) {
        guard !text.unicodeScalars.contains(where: \.isControl), let parts = URLParts(text),
            parts.scheme == "http" || parts.scheme == "https"
        else { return nil }
        // libcurl also accepts a missing scheme, and one or three slashes after it.
        let afterScheme = text.utf8.dropFirst(parts.scheme.utf8.count)
        guard afterScheme.starts(with: "://".utf8), !afterScheme.starts(with: ":///".utf8) else { return nil }
        // Browsers read a backslash as a slash, so `a.example\@b.example` would show one site and open another.
        guard !parts.credentials.utf8.contains(UInt8(ascii: "\\")) else { return nil }
        self.text = text
        self.parts = parts
    }

    /// Resolves a link that was found at `base`. Nil unless the result is an http(s) address.
    package init?(_ written: String, relativeTo base: String) {
        // Browsers ignore the tabs and line breaks in an address.
        let reference = String(written.unicodeScalars.filter { $0 != "\t" && $0 != "\n" && $0 != "\r" })
        if let absolute = WebAddress(reference) {
            self = absolute
            return
        }
        // Resolved links are stored, so their escaping must not depend on the version of libcurl.
        let unsafeSigns = reference.hasPrefix("//[") ? "\"<>\\^`{|}" : "\"<>\\^`{|}[]"
        let escaped = reference.percentEncoded { $0 <= " " || $0 == "\u{7F}" || unsafeSigns.contains($0) }
        // A colon in the first segment marks a scheme, or text that is no link at all, such as JSON.
        guard !escaped.isEmpty, !escaped.prefix(while: { !"/?#".contains($0) }).contains(":") else {
            self.init(escaped)
            return
        }
        // libcurl 7 resolves wrongly if the base has a fragment, or if the reference is only a fragment.
        let page = String(base.unicodeScalars.prefix { $0 != "#" })
        let resolved = escaped.hasPrefix("#") ? page + escaped : URLParts.resolve(escaped, against: page)
        guard let resolved else { return nil }
        self.init(resolved)
    }

    /// In lower case. An IPv6 address keeps its brackets.
    package var host: String { parts.host }

    /// The host without `www.`.
    package var site: String { host.hasPrefix("www.") ? String(host.dropFirst(4)) : host }

    /// Still percent-encoded, and `/` if the address has no path.
    package var path: String { parts.path }

    /// Without the `#`, and still percent-encoded. Nil if missing or empty.
    package var fragment: String? { parts.fragment?.nonEmpty }

    package var isSecure: Bool { parts.scheme == "https" }

    /// The scheme, host and port.
    package var origin: String { parts.scheme + "://" + parts.hostAndPort }

    /// The decoded value of the first query parameter with this name.
    package func parameter(_ name: String) -> String? {
        for parameter in queryParameters {
            let fields = parameter.replacing("+", with: " ").split(
                separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            if fields.first.map(String.init)?.percentDecoded == name {
                return fields.dropFirst().joined().percentDecoded
            }
        }
        return nil
    }

    /// Whether both have the same scheme, host and port, so that one may be sent the other's credentials.
    package func hasSameOrigin(as other: WebAddress) -> Bool {
        origin == other.origin
    }

    /// Each `name=value` as written.
    var queryParameters: [Substring] {
        (parts.query ?? "").utf8.split(separator: UInt8(ascii: "&")).map(Substring.init)
    }
}
