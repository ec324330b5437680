extension String {
    /// Decodes well-formed HTML entities once. Anything else, such as `AT&T`, stays as it is.
    package var decodingEntities: String {
        guard utf8.contains(UInt8(ascii: "&")) else { return self }
        var decoded = String.UnicodeScalarView()
        var rest = unicodeScalars[...]
        while let scalar = rest.popFirst() {
            guard scalar == "&" else {
                decoded.append(scalar)
                continue
            }
            let semicolon = rest.prefix(Entities.longestName + 1).firstIndex(of: ";")
            if let semicolon, let meaning = Entities.scalar(named: String(rest[..<semicolon])) {
                decoded.append(meaning)
                rest = rest[semicolon...].dropFirst()
            } else {
                decoded.append(scalar)
            }
        }
        return String(decoded)
    }
}

private enum Entities {
    static let longestName: Int = 10

    static func scalar(named name: String) -> Unicode.Scalar? {
        guard name.hasPrefix("#") else { return common[name] ?? latin1[name] }
        let isHexadecimal = name.hasPrefix("#x") || name.hasPrefix("#X")
        let digits = name.dropFirst(isHexadecimal ? 2 : 1)
        guard digits.allSatisfy(\.isHexDigit) else { return nil }
        return UInt32(digits, radix: isHexadecimal ? 16 : 10).flatMap(Unicode.Scalar.init)
    }

    private static let common: [String: Unicode.Scalar] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "ndash": "–", "mdash": "—", "hellip": "…",
        "lsquo": "‘", "rsquo": "’", "ldquo": "“", "rdquo": "”", "bull": "•", "euro": "€", "trade": "™",
        "oelig": "œ", "OElig": "Œ", "larr": "←", "rarr": "→",
    ]

    /// The names of U+00A0 through U+00FF, in order.
    private static let latin1: [String: Unicode.Scalar] = Dictionary(
        uniqueKeysWithValues: zip(
            """
            nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 \
            acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
            Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute \
            Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde \
            auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute \
            ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml
            """.split(separator: " ").map(String.init),
            (UInt8(0xA0)...0xFF).map(Unicode.Scalar.init)))
}
