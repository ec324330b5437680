import TerminalUI

/// Which bytes are which key. The terminal's terminfo entry decides, and the spellings that all terminals share
/// fill its gaps, since `TERM` is often not quite the terminal at hand.
package struct KeyTable: Sendable {
    private static let keysByCapability: [String: Key] = [
        "kcuu1": .up, "kcud1": .down, "kcub1": .left, "kcuf1": .right, "kpp": .pageUp, "knp": .pageDown,
        "khome": .home, "kend": .end, "kent": .enter, "kcbt": .backTab, "kdch1": .delete,
    ]
    /// Keys that the reader has no use for, and whose sequences are other keys on other terminals.
    private static let unusedCapabilities: [String] = ["kfnd", "kslt"] + (0...20).map { "kf\($0)" }

    private static let keysByFinalByte: [Unicode.Scalar: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    ]
    private static let keysByNumber: [Int: Key] = [
        1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end,
    ]
    private static let keypadEnter: String = "\u{1B}OM"

    private var listed: [String: Key] = [:]
    private var unused: Set<String> = []

    /// - Parameter capability: Looks up a string in the terminfo entry.
    package init(capability: (String) -> String? = { _ in nil }) {
        for (name, key) in Self.keysByCapability {
            if let sequence = capability(name) {
                listed[sequence] = key
            }
        }
        unused = Set(Self.unusedCapabilities.compactMap(capability))
    }

    static func key(forByte byte: UInt8) -> Key? {
        switch byte {
        case 0x0A, 0x0D: .enter
        case 0x09: .tab
        case 0x08, 0x7F: .backspace
        case 0x01...0x1A: .control(Unicode.Scalar(byte + 0x60))
        case 0x20..<0x7F: .character(Unicode.Scalar(byte))
        default: nil
        }
    }

    func key(forSequence bytes: [UInt8]) -> Key? {
        let sequence = String(decoding: bytes, as: UTF8.self)
        if let key = listed[sequence] { return key }
        if unused.contains(sequence) { return nil }
        return Self.commonKey(for: sequence)
    }

    /// `ESC [` or `ESC O`, then a letter, or a number and `~`. A second number says that Shift or Ctrl is held, which
    /// makes it no other key.
    private static func commonKey(for sequence: String) -> Key? {
        if sequence == keypadEnter { return .enter }
        let scalars = sequence.unicodeScalars
        guard scalars.count >= 3, let final = scalars.last else { return nil }
        let parameters = scalars.dropFirst(2).dropLast().split(separator: ";").map { Int(String($0)) }
        guard parameters.count <= 2, !parameters.contains(nil) else { return nil }
        let number = parameters.first ?? nil
        if final == "~" {
            return number.flatMap { keysByNumber[$0] }
        }
        let isIntroduced = sequence.hasPrefix("\u{1B}[") || sequence.hasPrefix("\u{1B}O")
        guard isIntroduced, number == nil || number == 1 else { return nil }
        return keysByFinalByte[final]
    }
}
