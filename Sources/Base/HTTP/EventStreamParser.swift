import FoundationEssentials

package struct ServerEvent: Equatable, Sendable {
    package let name: String
    /// Nil if the data has several lines or is too long.
    package let data: Data?
}

/// Parses server-sent events. Overlong data is skipped, so an endless event costs no memory.
package struct EventStreamParser: Sendable {
    private static let longestLine: Int = 128 << 10

    private var line: [UInt8] = []
    private var name: String?
    private var data: Data?
    private var dataLineCount: Int = 0
    private var followsCarriageReturn: Bool = false

    package init() {}

    /// The events that these bytes complete.
    package mutating func consume(_ bytes: UnsafeRawBufferPointer) -> [ServerEvent] {
        var completed: [ServerEvent] = []
        for byte in bytes {
            defer { followsCarriageReturn = byte == UInt8(ascii: "\r") }
            if byte == UInt8(ascii: "\n") && followsCarriageReturn { continue }
            if byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") {
                if let event = endLine() { completed.append(event) }
            } else if line.count < Self.longestLine {
                line.append(byte)
            }
        }
        return completed
    }

    private mutating func endLine() -> ServerEvent? {
        defer { line = [] }
        if line.isEmpty {
            return endEvent()
        }
        if line.starts(with: "event:".utf8) {
            name = String(decoding: line.dropFirst(6).drop { $0 == UInt8(ascii: " ") }.prefix(64), as: UTF8.self)
        } else if line.starts(with: "data:".utf8) {
            dataLineCount += 1
            data = dataLineCount == 1 && line.count < Self.longestLine ? Data(line.dropFirst(5)) : nil
        }
        return nil
    }

    private mutating func endEvent() -> ServerEvent? {
        defer {
            name = nil
            data = nil
            dataLineCount = 0
        }
        return name.map { ServerEvent(name: $0, data: data) }
    }
}
