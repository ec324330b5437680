extension WebAddress {
    private static let trackingNames: Set<Substring> = [
        "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi",
        "ref",
        "ref_src", "referrer", "source", "rss", "cmpid", "ncid", "ocid", "smid", "xtor", "wt_mc", "at_medium",
        "at_campaign",
    ]

    /// What all spellings of one link have in common: no scheme, no `www.`, no final slash, and no parameter that only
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
        return site + (hasPort ? Substring(port) : "") + Substring(path) + Self.withoutTracking(query)
            + Self.withoutTracking(fragment)
    }

    /// - Parameter part: A query or a fragment, with its `?` or `#`.
    /// - Returns: The same without the tracking parameters.
    private static func withoutTracking(_ part: Substring.UTF8View) -> String {
        let kept = part.dropFirst().split(separator: UInt8(ascii: "&")).map(Substring.init).filter { parameter in
            let name = parameter.prefix { $0 != "=" }
            return name.endIndex == parameter.endIndex || !(name.hasPrefix("utm_") || trackingNames.contains(name))
        }
        return kept.isEmpty ? "" : Substring(part.prefix(1)) + kept.joined(separator: "&")
    }
}
