/// FNV-1a, a hash that is the same in every run and every release, and so can be stored.
package struct StableHash: Sendable {
    package private(set) var value: UInt64 = 0xCBF2_9CE4_8422_2325

    package init() {}

    package init(of parts: String?...) {
        for var part in parts.map({ $0 ?? "" }) {
            part.withUTF8 { $0.forEach { add(byte: $0) } }
            add([0])
        }
    }

    /// At most 14 hexadecimal digits, which fit in a `String` without an allocation.
    package var text: String { String(value >> 8, radix: 16) }

    package mutating func add(_ bytes: [UInt8]) {
        for byte in bytes {
            add(byte: byte)
        }
    }

    private mutating func add(byte: UInt8) {
        value = (value ^ UInt64(byte)) &* 0x100_0000_01B3
    }
}
