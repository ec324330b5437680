import FoundationEssentials

extension Data {
    /// Decodes JSON, replacing any broken character instead of rejecting the reply.
    package func decodeJSON<Value: Decodable>(as type: Value.Type) throws(HTTPError) -> Value {
        // `JSONDecoder` rejects invalid UTF-8 and the escape of half a surrogate pair. Cut-off titles have both.
        var bytes = Array(String(decoding: self, as: UTF8.self).utf8)
        bytes.replaceLoneSurrogateEscapes()
        do {
            return try JSONDecoder().decode(type, from: Data(bytes))
        } catch {
            throw .unexpectedJSON
        }
    }
}

extension [UInt8] {
    /// The length of `\uXXXX`.
    private static let escapeLength: Int = 6

    fileprivate mutating func replaceLoneSurrogateEscapes() {
        var position = 0
        while position < count, let start = self[position...].firstIndex(of: UInt8(ascii: "\\")) {
            // Stepping over the escaped character keeps `\\u` from being taken for an escape.
            position = start + 2
            guard let unit = escapedUnit(at: start), UTF16.isSurrogate(unit) else { continue }
            let end = start + Self.escapeLength
            if UTF16.isLeadSurrogate(unit), let next = escapedUnit(at: end), UTF16.isTrailSurrogate(next) {
                position = end + Self.escapeLength
            } else {
                replaceSubrange(start..<end, with: #"\uFFFD"#.utf8)
            }
        }
    }

    private func escapedUnit(at start: Int) -> UInt16? {
        let end = start + Self.escapeLength
        guard end <= count, self[start...].starts(with: #"\u"#.utf8) else { return nil }
        return UInt16(String(decoding: self[start + 2..<end], as: UTF8.self), radix: 16)
    }
}
