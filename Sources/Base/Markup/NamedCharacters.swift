/// Rewrites references such as `&mldr;` as numbers. libxml2 lacks most of HTML's names, and md4c has them all.
struct NamedCharacters {
    private static let ampersand: UInt8 = UInt8(ascii: "&")
    private static let semicolon: UInt8 = UInt8(ascii: ";")
    private static let longestName: Int = 32
    /// More than HTML has, so that only invented names get there.
    private static let mostLookups: Int = 3000

    /// These are in every text, and are not worth loading a library for.
    private var numbered: [String: [UInt8]?] = ["amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39, "nbsp": 160]
        .mapValues { Array("&#\($0);".utf8) }

    static func spelledOut(in bytes: [UInt8]) -> [UInt8] {
        var characters = NamedCharacters()
        var result: [UInt8] = []
        result.reserveCapacity(bytes.count)
        var rest = bytes[...]
        while let start = rest.firstIndex(of: ampersand) {
            result += rest[..<start]
            rest = rest[start...].dropFirst()
            result += characters.takeReference(from: &rest) ?? [ampersand]
        }
        return result + rest
    }

    /// Takes a number or a known name, and its semicolon, from the start of what follows an `&`.
    mutating func takeReference(from rest: inout ArraySlice<UInt8>) -> [UInt8]? {
        if let number = Self.takeNumber(from: &rest) {
            return Array("&#\(Self.scalar(meantBy: number, before: &rest).value);".utf8)
        }
        let name = rest.prefix(Self.longestName).prefix(while: \.isLetterOrDigit)
        guard rest[name.endIndex...].first == Self.semicolon else { return nil }
        guard let reference = numberedReference(to: String(decoding: name, as: UTF8.self)) else { return nil }
        rest = rest[name.endIndex...].dropFirst()
        return reference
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

    /// Old sites number their quotes and dashes as Windows did, and some write an emoji as its two halves in UTF-16.
    private static func scalar(meantBy number: UInt32, before rest: inout ArraySlice<UInt8>) -> Unicode.Scalar {
        var meaning = Unicode.Scalar(number)
        var following = rest.dropFirst()
        if (0x80...0x9F).contains(number) {
            meaning = try? String(decoding: [UInt8(number)], charset: "windows-1252").unicodeScalars.first
        } else if meaning == nil, rest.first == ampersand, let second = takeNumber(from: &following) {
            let halves = [number, second].map { UInt16(clamping: $0) }
            meaning = String(decoding: halves, as: UTF16.self).unicodeScalars.first
            rest = following
        }
        guard let meaning else { return "\u{FFFD}" }
        // XML has no other control characters, even by number.
        return meaning.value < 0x20 && !"\t\n\r".unicodeScalars.contains(meaning) ? "\u{7F}" : meaning
    }

    private mutating func numberedReference(to name: String) -> [UInt8]? {
        if let known = numbered[name] { return known }
        guard numbered.count < Self.mostLookups else { return nil }
        let reference = Self.lookUp(name)
        numbered[name] = .some(reference)
        return reference
    }

    private static let basic: [String: [UInt8]] = ["&amp;": 38, "&lt;": 60, "&gt;": 62, "&quot;": 34].mapValues {
        Array("&#\($0);".utf8)
    }

    private static func lookUp(_ name: String) -> [UInt8]? {
        guard !name.isEmpty, let paragraph = try? "&\(name);".markdownAsHTML() else { return nil }
        let meaning = paragraph.unicodeScalars.dropFirst("<p>".count).dropLast("</p>\n".count)
        // It leaves a name that it does not know as it is, and writes `<` and its like by their usual names.
        guard meaning.first != "&" else { return String(meaning) == "&\(name);" ? nil : basic[String(meaning)] }
        return meaning.flatMap { "&#\($0.value);".utf8 }
    }
}

extension UInt8 {
    var isLetterOrDigit: Bool {
        (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self | 0x20)
            || (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self)
    }
}
