// The `name:password@` before an address's host.
//
// Credentials are found in the raw text, without `URLParts`, because a password must also be hidden in text that
// libcurl rejects, such as a mistyped address or a whole line of the settings file.

extension String {
    package var withoutPassword: String {
        guard let credentials = credentialsRange else { return self }
        return String(self[..<credentials.lowerBound] + self[credentials.upperBound...].dropFirst())
    }

    /// Replaces the password with `***`, or the name if there is no password, since a lone name is usually a token.
    /// Libraries identify a feed by this string, so its form must not change.
    package var maskingPassword: String {
        guard let credentials = credentialsRange else { return self }
        let secretStart = self[credentials].firstIndex(of: ":").map(index(after:)) ?? credentials.lowerBound
        return self[..<secretStart] + "***" + self[credentials.upperBound...]
    }

    /// This address with the credentials of `other` if both have the same origin, and otherwise with none.
    package func carryingPassword(of other: String) -> String {
        let bare = withoutPassword
        guard let credentials = other.credentialsRange, let source = WebAddress(other.withoutPassword),
            WebAddress(bare)?.hasSameOrigin(as: source) == true, let hostStart = bare.firstRange(of: "://")?.upperBound
        else { return bare }
        return String(other[...credentials.upperBound] + bare[hostStart...])
    }

    /// Escapes the characters in the credentials that a parser would take for their end.
    package var escapingPassword: String {
        guard let credentials = credentialsRange else { return self }
        let escapes: [Character: String] = ["@": "%40", "/": "%2F", "?": "%3F", "#": "%23", "\\": "%5C"]
        return self[..<credentials.lowerBound] + self[credentials].map { escapes[$0] ?? String($0) }.joined()
            + self[credentials.upperBound...]
    }

    /// The text between `://` and `@`.
    private var credentialsRange: Range<Index>? {
        guard utf8.contains(UInt8(ascii: "@")), let start = firstRange(of: "://")?.upperBound else { return nil }
        let authority = self[start...].prefix { !"/?#".contains($0) }
        // A colon followed by something other than a port starts a password with an unescaped `/`, `?` or `#`.
        let afterColon = authority.drop { $0 != ":" }.dropFirst()
        let isCutPassword = !authority.hasPrefix("[") && !authority.contains("@") && !afterColon.allSatisfy(\.isNumber)
        return (isCutPassword ? self[start...].firstIndex(of: "@") : authority.lastIndex(of: "@")).map { start..<$0 }
    }
}
