extension WebAddress {
    private static let trackingNames: Set<Substring> = [
        "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "mc_cid", "mc_eid", "mkt_tok", "_hsenc", "_hsmi",
        "ref", "ref_src", "referrer", "source", "rss", "cmpid", "ncid", "ocid", "smid", "xtor", "wt_mc", "at_medium",
        "at_campaign",
    ]

    /// What all spellings of one link share: the address without its scheme, `www.`, final slash, fragment and
    /// tracking parameters. Libraries store hashes of this string, so changing it would lose users' read marks.
    package var identity: String {
        let path = path.utf8.last == UInt8(ascii: "/") ? String(path.unicodeScalars.dropLast()) : path
        return site + parts.portSuffix + path.percentDecoded + meaningfulQuery + route
    }

    /// The address without its tracking parameters, and without a fragment that names no page.
    package var withoutTracking: String { origin + path + meaningfulQuery + route }

    private var meaningfulQuery: String {
        let parameters = queryParameters.filter { !Self.isTracking($0) }
        return parameters.isEmpty ? "" : "?" + parameters.joined(separator: "&")
    }

    /// Single-page applications name their pages by a fragment such as `#/inbox`.
    private var route: String {
        guard let fragment, let first = fragment.unicodeScalars.first, first == "/" || first == "!" else { return "" }
        return "#" + fragment
    }

    private static func isTracking(_ parameter: Substring) -> Bool {
        let name = parameter.prefix { $0 != "=" }
        let hasValue = name.endIndex != parameter.endIndex
        return hasValue && (name.hasPrefix("utm_") || trackingNames.contains(name))
    }
}
