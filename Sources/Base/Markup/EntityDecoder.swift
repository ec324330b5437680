extension String {
    /// Decodes well-formed HTML entities once. Anything else, such as `AT&T`, stays as it is.
    package var decodingEntities: String {
        guard utf8.contains(UInt8(ascii: "&")) else { return self }
        return String(decoding: EntityDecoder.replacingEntities(in: Array(utf8)) { Array($0.utf8) }, as: UTF8.self)
    }

    /// Every scalar as `&#N;`, the one form that both of libxml2's parsers always understand.
    var asNumericEntities: [UInt8] {
        unicodeScalars.flatMap { scalar in
            // XML forbids most control characters even as numbers. DEL is allowed, and cleaning removes it later.
            let isForbidden = scalar.value < 0x20 && !"\t\n\r".unicodeScalars.contains(scalar)
            return "&#\(isForbidden ? 0x7F : scalar.value);".utf8
        }
    }
}

/// Decodes HTML entities such as `&#8230;` and `&mldr;`. The names come from md4c, because libxml2 lacks most of them.
struct EntityDecoder {
    private static let ampersand: UInt8 = UInt8(ascii: "&")
    private static let semicolon: UInt8 = UInt8(ascii: ";")
    private static let longestName: Int = 32
    /// More names than HTML has, so that only a text full of invented names reaches the limit.
    private static let cacheLimit: Int = 3000
    /// The characters that md4c escapes again in its output.
    private static let reserved: [String: String] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\""]

    /// Nil values mark unknown names.
    private var cache: [String: String?] = [:]

    /// Replaces each entity with `encode` of the text that it stands for.
    static func replacingEntities(in bytes: [UInt8], with encode: (String) -> [UInt8]) -> [UInt8] {
        var decoder = EntityDecoder()
        var result: [UInt8] = []
        result.reserveCapacity(bytes.count)
        var rest = bytes[...]
        while let start = rest.firstIndex(of: ampersand) {
            result += rest[..<start]
            rest = rest[start...].dropFirst()
            result += decoder.takeEntity(from: &rest).map(encode) ?? [ampersand]
        }
        return result + rest
    }

    /// Decodes and consumes the entity at the start of `rest`, which begins just after an `&`.
    mutating func takeEntity(from rest: inout ArraySlice<UInt8>) -> String? {
        if let number = Self.takeNumber(from: &rest) {
            return Self.text(ofNumber: number, before: &rest)
        }
        let name = rest.prefix(Self.longestName).prefix(while: \.isLetterOrDigit)
        guard !name.isEmpty, rest[name.endIndex...].first == Self.semicolon,
            let text = text(named: String(decoding: name, as: UTF8.self))
        else { return nil }
        rest = rest[name.endIndex...].dropFirst()
        return text
    }

    private static func takeNumber(from rest: inout ArraySlice<UInt8>) -> UInt32? {
        guard rest.first == UInt8(ascii: "#") else { return nil }
        let digits = rest.dropFirst().prefix(9).prefix(while: \.isLetterOrDigit)
        let isHexadecimal = digits.first.map { $0 | 0x20 } == UInt8(ascii: "x")
        let text = String(decoding: digits.dropFirst(isHexadecimal ? 1 : 0), as: UTF8.self)
        guard rest[digits.endIndex...].first == semicolon, let number = UInt32(text, radix: isHexadecimal ? 16 : 10)
        else { return nil }
        rest = rest[digits.endIndex...].dropFirst()
        return number
    }

    /// Old sites number quotes and dashes as Windows-1252 does, and some write an emoji as a UTF-16 surrogate pair.
    private static func text(ofNumber number: UInt32, before rest: inout ArraySlice<UInt8>) -> String {
        if (0x80...0x9F).contains(number), let text = try? String(decoding: [UInt8(number)], charset: "windows-1252") {
            return text
        }
        if let scalar = Unicode.Scalar(number) { return String(scalar) }
        var following = rest.dropFirst()
        guard rest.first == ampersand, let second = takeNumber(from: &following),
            let pair = String(validating: [number, second].map { UInt16(clamping: $0) }, as: UTF16.self),
            pair.unicodeScalars.count == 1
        else { return "\u{FFFD}" }
        rest = following
        return pair
    }

    private mutating func text(named name: String) -> String? {
        if let text = Self.reserved[name] { return text }
        if let cached = cache[name] { return cached }
        guard cache.count < Self.cacheLimit else { return nil }
        let text = Self.lookUp(name)
        cache[name] = .some(text)
        return text
    }

    /// md4c's table of names is private, so the entity is rendered as a Markdown paragraph of its own.
    private static func lookUp(_ name: String) -> String? {
        guard let paragraph = try? "&\(name);".markdownAsHTML() else { return nil }
        let text = paragraph.unicodeScalars.dropFirst("<p>".count).dropLast("</p>\n".count)
        // An unknown name comes back unchanged, and an alias such as `&LT;` comes back as `&lt;`.
        return text.first == "&" ? reserved[String(text.dropFirst().dropLast())] : String(text)
    }
}

extension UInt8 {
    var isLetterOrDigit: Bool {
        (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self | 0x20)
            || (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self)
    }
}
