import FoundationEssentials

extension Data {
    /// Decodes a service's JSON, or gives nil. A broken character costs that character, not the reply.
    package func decodedJSON<Value: Decodable>(as type: Value.Type) -> Value? {
        try? JSONDecoder().decode(type, from: repairingUnicode)
    }

    /// `JSONDecoder` rejects invalid UTF-8 and the escape of half a surrogate pair; cut-off titles have both.
    private var repairingUnicode: Data {
        var bytes = Array(String(decoding: self, as: UTF8.self).utf8)
        func codeUnit(at index: Int) -> UInt16? {
            guard index + 6 <= bytes.count, bytes[index] == UInt8(ascii: "\\"), bytes[index + 1] == UInt8(ascii: "u")
            else { return nil }
            return UInt16(String(decoding: bytes[index + 2..<index + 6], as: UTF8.self), radix: 16)
        }
        var index = 0
        while index < bytes.count, let escape = bytes[index...].firstIndex(of: UInt8(ascii: "\\")) {
            index = escape + 2
            guard let unit = codeUnit(at: escape), UTF16.isSurrogate(unit) else { continue }
            if UTF16.isLeadSurrogate(unit), let next = codeUnit(at: escape + 6), UTF16.isTrailSurrogate(next) {
                index = escape + 12
            } else {
                bytes.replaceSubrange(escape + 2..<escape + 6, with: "FFFD".utf8)
            }
        }
        return Data(bytes)
    }
}

/// A JSON object whose missing, null or mistyped fields all read as nil, so that one never spoils the rest.
package struct LenientObject: Decodable {
    private struct Key: CodingKey {
        let stringValue: String
        var intValue: Int? { nil }

        init(stringValue: String) { self.stringValue = stringValue }
        init?(intValue: Int) { nil }
    }

    private let fields: KeyedDecodingContainer<Key>?

    package init(from decoder: any Decoder) {
        fields = try? decoder.container(keyedBy: Key.self)
    }

    package subscript<Value: Decodable>(name: String) -> Value? {
        try? fields?.decodeIfPresent(Value.self, forKey: Key(stringValue: name))
    }
}
