// The name and password that an address may have before its host.

extension String {
    package var withoutPassword: String {
        guard let credentials = credentialsRange else { return self }
        return String(self[..<credentials.lowerBound] + self[credentials.upperBound...].dropFirst())
    }

    /// For showing. A name without a password is masked too, since it is then usually a token.
    package var maskingPassword: String {
        guard let credentials = credentialsRange else { return self }
        let secretStart = self[credentials].firstIndex(of: ":").map(index(after:)) ?? credentials.lowerBound
        return self[..<secretStart] + "***" + self[credentials.upperBound...]
    }

    /// This address with the other's name and password if both have the same scheme, host and port, and else with none.
    package func carryingPassword(of other: String) -> String {
        let bare = withoutPassword
        guard let credentials = other.credentialsRange, bare.origin == other.withoutPassword.origin,
            let hostStart = bare.firstRange(of: "://")?.upperBound
        else { return bare }
        return String(other[...credentials.upperBound] + bare[hostStart...])
    }

    /// With each sign in its name and password escaped that would be taken for the end of them.
    package var escapingPassword: String {
        guard let credentials = credentialsRange else { return self }
        let escapes: [Character: String] = ["@": "%40", "/": "%2F", "?": "%3F", "#": "%23"]
        return self[..<credentials.lowerBound] + self[credentials].map { escapes[$0] ?? String($0) }.joined()
            + self[credentials.upperBound...]
    }

    /// All that is between `://` and `@`.
    private var credentialsRange: Range<Index>? {
        guard utf8.contains(UInt8(ascii: "@")), let start = firstRange(of: "://")?.upperBound else { return nil }
        let authority = authority(from: start)
        // What follows a colon and is no port must be a password, which has a `/`, `?` or `#` in it.
        let afterColon = authority.drop { $0 != ":" }.dropFirst()
        let isCutPassword = !authority.hasPrefix("[") && !authority.contains("@") && !afterColon.allSatisfy(\.isNumber)
        return (isCutPassword ? self[start...].firstIndex(of: "@") : authority.lastIndex(of: "@")).map { start..<$0 }
    }

    private var origin: String? {
        firstRange(of: "://").map { self[..<authority(from: $0.upperBound).endIndex].lowercased() }
    }

    private func authority(from start: Index) -> Substring {
        self[start...].prefix { !"/?#".contains($0) }
    }
}
