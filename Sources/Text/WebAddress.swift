/// An http(s) address: the only kind that newsbell opens or fetches on a stranger's word.
package struct WebAddress: Equatable, Sendable {
    package let text: String
    package let host: String

    package init?(_ text: String) {
        let scheme = text.prefix { $0 != ":" }
        let rest = text[scheme.endIndex...]
        guard ["http", "https"].contains(scheme.lowercased()), rest.hasPrefix("://"),
            !text.unicodeScalars.contains(where: \.isControl)
        else { return nil }
        let authority = rest.dropFirst(3).prefix { $0 != "/" && $0 != "?" && $0 != "#" && $0 != "\\" }
        let server = authority.split(separator: "@").last ?? ""
        let host = server.hasPrefix("[") ? server.prefix { $0 != "]" } + "]" : server.prefix { $0 != ":" }
        guard !host.isEmpty else { return nil }
        self.text = text
        self.host = host.lowercased()
    }

    /// The host as people name it.
    package var site: String { host.hasPrefix("www.") ? String(host.dropFirst(4)) : host }
}
