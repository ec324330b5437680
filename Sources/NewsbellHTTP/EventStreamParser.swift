/// Finds the names of server-sent events. Their data is skipped, so an endless event costs no memory.
package struct EventStreamParser: Sendable {
    private static let keptBytesPerLine: Int = 64

    private var line: [UInt8] = []
    private var name: String?
    private var followsCarriageReturn: Bool = false

    package init() {}

    /// The events that these bytes complete.
    package mutating func consume(_ bytes: some Sequence<UInt8>) -> [String] {
        var completed: [String] = []
        for byte in bytes {
            defer { followsCarriageReturn = byte == UInt8(ascii: "\r") }
            if byte == UInt8(ascii: "\n") && followsCarriageReturn { continue }
            if byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") {
                if let event = endLine() { completed.append(event) }
            } else if line.count < Self.keptBytesPerLine {
                line.append(byte)
            }
        }
        return completed
    }

    private mutating func endLine() -> String? {
        defer { line.removeAll(keepingCapacity: true) }
        if line.isEmpty {
            defer { name = nil }
            return name
        }
        if line.starts(with: "event:".utf8) {
            name = String(decoding: line.dropFirst(6).drop { $0 == UInt8(ascii: " ") }, as: UTF8.self)
        }
        return nil
    }
}
