/// A JSON object whose missing, null or mistyped fields read as nil, so that one bad field never spoils the rest.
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

    package func text(_ name: String) -> String? { value(name) }
    package func number(_ name: String) -> Int? { value(name) }
    package func real(_ name: String) -> Double? { value(name) }
    package func texts(_ name: String) -> [String]? { value(name) }
    package func numbers(_ name: String) -> [Int]? { value(name) }
    package func flag(_ name: String) -> Bool? { value(name) }
    package func object(_ name: String) -> LenientObject? { value(name) }
    package func objects(_ name: String) -> [LenientObject]? { value(name) }

    private func value<Value: Decodable>(_ name: String) -> Value? {
        try? fields?.decodeIfPresent(Value.self, forKey: Key(stringValue: name))
    }
}
