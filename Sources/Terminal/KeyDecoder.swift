import Screens

/// Turns the terminal's bytes into keys. Unlike ncurses, it knows both spellings of the arrows whatever
/// `TERM` says, and swallows an unknown sequence whole instead of typing its letters.
package struct KeyDecoder {
    private static let escape: UInt8 = 0x1B
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    private static let pasteLimit: Int = 4096
    private static let finals: [Unicode.Scalar: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab, "M": .enter,
    ]
    private static let numbered: [Int: Key] = [
        1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
    ]

    private var pending: [UInt8] = []
    private var pasted: [UInt8]?

    package init() {}

    /// Whether bytes are waiting for the rest of their sequence, and `flush` should follow if none comes.
    package var isWaiting: Bool { !pending.isEmpty || pasted != nil }
    package var isPasting: Bool { pasted != nil }

    package mutating func decode(_ bytes: some Sequence<UInt8>) -> [Key] {
        bytes.compactMap { pasted == nil ? take($0) : takePasted($0) }
    }

    /// Nothing more came: a lone ESC was the key, and a paste has lost its end.
    package mutating func flush() -> Key? {
        defer { (pending, pasted) = ([], nil) }
        return pasted.map { .paste(String(decoding: $0, as: UTF8.self)) } ?? (pending == [Self.escape] ? .escape : nil)
    }

    private mutating func takePasted(_ byte: UInt8) -> Key? {
        pending.append(byte)
        while !Self.pasteEnd.starts(with: pending) {
            let first = pending.removeFirst()
            if pasted?.count ?? 0 < Self.pasteLimit { pasted?.append(first) }
        }
        return pending == Self.pasteEnd ? flush() : nil
    }

    private mutating func take(_ byte: UInt8) -> Key? {
        if byte == Self.escape {
            defer { pending = [byte] }
            return pending == [byte] ? .escape : nil
        }
        if pending.first == Self.escape { return continueSequence(with: byte) }
        guard byte >= 0x80 else {
            pending = []
            return Self.key(for: byte)
        }
        pending = byte >= 0xC0 ? [byte] : pending.prefix(3) + [byte]
        guard let scalar = String(validating: pending, as: UTF8.self)?.unicodeScalars.first else { return nil }
        pending = []
        return .character(scalar)
    }

    private mutating func continueSequence(with byte: UInt8) -> Key? {
        let scalar = Unicode.Scalar(byte)
        let isUnfinished = pending.count == 1 ? scalar == "[" || scalar == "O" : (0x20..<0x40).contains(byte)
        if isUnfinished {
            if pending.count < 32 { pending.append(byte) }
            return nil
        }
        defer { pending = [] }
        // Alt with a letter is bound to nothing.
        guard pending.count > 1 else { return nil }
        guard scalar == "~" else { return Self.finals[scalar] }
        let number = Int(String(decoding: pending.dropFirst(2).prefix { $0 != UInt8(ascii: ";") }, as: UTF8.self))
        if number == 200 { pasted = [] }
        return number.flatMap { Self.numbered[$0] }
    }

    private static func key(for byte: UInt8) -> Key? {
        switch byte {
        case 0x0A, 0x0D: .enter
        case 0x09: .tab
        case 0x08, 0x7F: .backspace
        case 0x01...0x1A: .control(Unicode.Scalar(byte + 0x60))
        case 0x20...: .character(Unicode.Scalar(byte))
        default: nil
        }
    }
}
