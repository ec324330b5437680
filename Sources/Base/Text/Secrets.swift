// The secrets in an address: the `name:password@` before its host, and parameters such as `?token=`.
//
// Secrets are found in the raw text, without `URLParts`, because they must also be hidden in text that libcurl
// rejects, such as a mistyped address or a whole line of the settings file.

extension String {
    private static let secretNameParts: [String] = ["token", "key", "auth", "secret", "pass", "sig"]
    private static let maskStart: String = "***"
    private static let maskDigits: Int = 4

    /// Also true if the secret has been masked.
    package var hasSecret: Bool { !secretRanges.isEmpty }

    /// Replaces each secret with `***` and four digits of a hash, so that two addresses stay distinct. Masking twice
    /// changes nothing. Libraries identify a feed by this string, so its form must not change.
    package var maskingSecrets: String {
        var masked = ""
        var position = startIndex
        for secret in secretRanges where secret.lowerBound >= position {
            masked += self[position..<secret.lowerBound] + mask(for: secret)
            position = secret.upperBound
        }
        return position == startIndex ? self : masked + self[position...]
    }

    /// Puts the secrets of `address` back in place of their masks, for a masked address that the user has edited.
    package func restoringSecrets(of address: String) -> String {
        address.secretRanges.reduce(self) { $0.replacing(address.mask(for: $1), with: address[$1]) }
    }

    /// The form in which libraries of version 3 named a feed.
    package var maskingPasswordAlone: String {
        guard let credentials = credentialsRange() else { return self }
        let secretStart = self[credentials].firstIndex(of: ":").map(index(after:)) ?? credentials.lowerBound
        return self[..<secretStart] + Self.maskStart + self[credentials.upperBound...]
    }

    package var withoutSecrets: String {
        var address = withoutPassword
        for parameter in address.secretParameters.reversed() {
            let rest = address[parameter.value.upperBound...]
            if rest.first == "&" {
                address = String(address[..<parameter.start] + rest.dropFirst())
            } else {
                address = String(address[..<parameter.start].dropLast() + rest)
            }
        }
        return address
    }

    package var withoutPassword: String {
        guard let credentials = credentialsRange() else { return self }
        return String(self[..<credentials.lowerBound] + self[credentials.upperBound...].dropFirst())
    }

    /// The values of the secret parameters.
    package var secretValues: [Substring] { secretParameters.map { self[$0.value] } }

    /// This address with the credentials of `other` if both have the same origin, and otherwise with none.
    package func carryingPassword(of other: String) -> String {
        let bare = withoutPassword
        guard let credentials = other.credentialsRange(), let source = WebAddress(other.withoutPassword),
            WebAddress(bare)?.hasSameOrigin(as: source) == true, let hostStart = bare.firstRange(of: "://")?.upperBound
        else { return bare }
        return String(other[...credentials.upperBound] + bare[hostStart...])
    }

    /// Escapes the characters in the credentials that a parser would take for their end.
    package var escapingPassword: String {
        guard let credentials = credentialsRange() else { return self }
        let escapes: [Character: String] = ["@": "%40", "/": "%2F", "?": "%3F", "#": "%23", "\\": "%5C"]
        return self[..<credentials.lowerBound] + self[credentials].map { escapes[$0] ?? String($0) }.joined()
            + self[credentials.upperBound...]
    }

    /// A password is left out of the hash, so that changing it keeps the feed and its marks.
    private func mask(for range: Range<Index>) -> String {
        let secret = self[range]
        if secret.hasPrefix(Self.maskStart), secret.count == Self.maskStart.count + Self.maskDigits {
            return String(secret)
        }
        let isCredentials = self[..<range.lowerBound].hasSuffix("://")
        let name = isCredentials ? secret.prefix { $0 != ":" } : ""
        let hash = StableHash(of: String(name.isEmpty ? secret : name)).value
        return Self.maskStart + ("000" + String(hash ^ hash >> 32, radix: 16)).suffix(Self.maskDigits)
    }

    /// In order. The text may hold several addresses.
    private var secretRanges: [Range<Index>] {
        var ranges = secretParameters.map(\.value)
        var position = startIndex
        while utf8[position...].contains(UInt8(ascii: "@")), let scheme = self[position...].firstRange(of: "://") {
            let credentials = credentialsRange(from: position)
            ranges += credentials.map { [$0] } ?? []
            position = credentials?.upperBound ?? scheme.upperBound
        }
        return ranges.sorted { $0.lowerBound < $1.lowerBound }
    }

    /// The text between the first `://` after `position`, and its `@`.
    private func credentialsRange(from position: Index? = nil) -> Range<Index>? {
        let text = self[(position ?? startIndex)...]
        guard text.utf8.contains(UInt8(ascii: "@")), let start = text.firstRange(of: "://")?.upperBound else {
            return nil
        }
        let authority = self[start...].prefix { !"/?#".contains($0) }
        // A colon followed by something other than a port starts a password with an unescaped `/`, `?` or `#`.
        let afterColon = authority.drop { $0 != ":" }.dropFirst()
        let isCutPassword = !authority.hasPrefix("[") && !authority.contains("@") && !afterColon.allSatisfy(\.isNumber)
        return (isCutPassword ? self[start...].firstIndex(of: "@") : authority.lastIndex(of: "@")).map { start..<$0 }
    }

    /// A parameter follows one of `?&;#` in a word that has a `?`. The `?` may also start the query of a nested address.
    private var secretParameters: [(start: Index, value: Range<Index>)] {
        guard utf8.contains(UInt8(ascii: "?")) else { return [] }
        let words = unicodeScalars.split { $0 == " " || $0 == "\"" }
        let fields = words.flatMap { word in
            word.drop { $0 != "?" }.split(whereSeparator: "?&;#".unicodeScalars.contains)
        }
        return fields.compactMap { field in
            let name = field.prefix { $0 != "=" }
            let value = field[name.endIndex...].dropFirst()
            guard !value.isEmpty, Self.secretNameParts.contains(where: String(name).lowercased().contains) else {
                return nil
            }
            return (field.startIndex, value.startIndex..<value.endIndex)
        }
    }
}
