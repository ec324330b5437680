extension WebAddress {
    private static let trackingNames: Set<Substring> = [
        "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi",
        "ref",
        "ref_src", "referrer", "source", "rss", "cmpid", "ncid", "ocid", "smid", "xtor", "wt_mc", "at_medium",
        "at_campaign",
    ]

    /// What all spellings of one link have in common: no scheme, no `www.`, no final slash, no place on the page, and no parameter that only
    /// tells a site where its visitor came from.
    package var identity: String {
        let afterScheme = text.utf8.drop { $0 != UInt8(ascii: "/") }.dropFirst(2)
        let authority = afterScheme.prefix { !"/?#".utf8.contains($0) }
        let port = authority.suffix(6).drop { $0 != UInt8(ascii: ":") }
        let rest = afterScheme[authority.endIndex...]
        let fragment = rest.drop { $0 != UInt8(ascii: "#") }
        let query = rest[..<fragment.startIndex].drop { $0 != UInt8(ascii: "?") }
        var path = rest[..<query.startIndex]
        if path.last == UInt8(ascii: "/") {
            path = path.dropLast()
        }

        let hasPort = port.dropFirst().allSatisfy { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
        // A page that is built by scripts may be named by its fragment.
        let route = fragment.starts(with: "#/".utf8) || fragment.starts(with: "#!".utf8) ? Substring(fragment) : ""
        return site + (hasPort ? Substring(port) : "") + Self.unescaped(path) + Self.withoutTracking(query) + route
    }

    private static func unescaped(_ path: Substring.UTF8View) -> String {
        guard path.contains(UInt8(ascii: "%")) else { return String(Substring(path)) }
        var bytes: [UInt8] = []
        var rest = path
        while let byte = rest.popFirst() {
            let escaped =
                byte == UInt8(ascii: "%") ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
            bytes.append(escaped ?? byte)
            rest = rest.dropFirst(escaped == nil ? 0 : 2)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// It takes a query with its `?`, and gives it so.
    private static func withoutTracking(_ part: Substring.UTF8View) -> String {
        let kept = part.dropFirst().split(separator: UInt8(ascii: "&")).map(Substring.init).filter { parameter in
            let name = parameter.prefix { $0 != "=" }
            return name.endIndex == parameter.endIndex || !(name.hasPrefix("utm_") || trackingNames.contains(name))
        }
        return kept.isEmpty ? "" : Substring(part.prefix(1)) + kept.joined(separator: "&")
    }
}
