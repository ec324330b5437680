/// A dictionary that is spread over many small ones.
///
/// Every snapshot holds a copy of the engine's large tables. With one dictionary, the next change would copy all the
/// entries, and a comparison would visit them all. Here both touch only the part that changed.
struct PartedDictionary<Key: Hashable & Sendable, Value: Equatable & Sendable>: Equatable, Sendable {
    private static var partCount: Int { 128 }

    private var parts: [[Key: Value]] = Array(repeating: [:], count: partCount)
    private(set) var count: Int = 0

    var isEmpty: Bool { count == 0 }
    var keys: some Sequence<Key> { parts.lazy.flatMap(\.keys) }
    var values: some Sequence<Value> { parts.lazy.flatMap(\.values) }

    subscript(key: Key) -> Value? {
        get { parts[Self.part(of: key)][key] }
        set {
            let part = Self.part(of: key)
            count -= parts[part].count
            parts[part][key] = newValue
            count += parts[part].count
        }
    }

    private static func part(of key: Key) -> Int {
        Int(key.hashValue.magnitude % UInt(partCount))
    }
}
