import NewsbellWidgets

/// Maps input bytes to keys. The terminfo entry takes priority. Sequences common to all terminals are the fallback,
/// because `TERM` often does not match the actual terminal.
package struct KeyTable: Sendable {
    private static let keysByCapability: [String: Key] = [
        "kcuu1": .up, "kcud1": .down, "kcub1": .left, "kcuf1": .right, "kpp": .pageUp, "knp": .pageDown,
        "khome": .home, "kend": .end, "kent": .enter, "kcbt": .backTab, "kdch1": .delete,
    ]
    /// Keys to ignore. newsbell does not use them, and their sequences mean other keys on other terminals.
    private static let unusedCapabilities: [String] = ["kfnd", "kslt"] + ([0] + Array(13...20)).map { "kf\($0)" }

    private static let keysByFinalByte: [Unicode.Scalar: Key] = [
        "A": .up, "B": .down, "C": .right, "D": .left, "H": .home, "F": .end, "Z": .backTab,
    ]
    private static let keysByNumber: [Int: Key] = [
        1: .home, 3: .delete, 4: .end, 5: .pageUp, 6: .pageDown, 7: .home, 8: .end, 11: .function(1), 12: .function(2),
        13: .function(3), 14: .function(4), 15: .function(5),
        17: .function(6), 18: .function(7), 19: .function(8), 20: .function(9), 21: .function(10), 23: .function(11),
        24: .function(12),
    ]
    private static let keysBySequence: [String: Key] = [
        "\u{1B}OM": .enter, "\u{1B}OP": .function(1), "\u{1B}OQ": .function(2), "\u{1B}OR": .function(3),
        "\u{1B}OS": .function(4),
    ]
    private static let mouseKinds: [Int: MouseReport.Kind] = [0: .click, 64: .wheelUp, 65: .wheelDown]

    private var listed: [String: Key] = [:]
    private var unused: Set<String> = []

    /// - Parameter capability: Looks up a string in the terminfo entry.
    package init(capability: (String) -> String? = { _ in nil }) {
        for (name, key) in (1...12).map({ ("kf\($0)", Key.function($0)) }) + Self.keysByCapability.map({ ($0, $1) }) {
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
        if bytes.count == 2, (0x21..<0x7F).contains(bytes[1]) { return .alt(Unicode.Scalar(bytes[1])) }
        return sequence.hasPrefix("\u{1B}[<") ? Self.mouseKey(for: sequence) : Self.commonKey(for: sequence)
    }

    /// Parses an SGR mouse report: `ESC [ <`, the button, the column, the row, and `M` for a press.
    private static func mouseKey(for sequence: String) -> Key? {
        let numbers = sequence.dropFirst(3).dropLast().split(separator: ";").compactMap { UInt16($0) }.map(Int.init)
        guard sequence.hasSuffix("M"), numbers.count == 3, let kind = mouseKinds[numbers[0]] else { return nil }
        return .mouse(MouseReport(kind, column: numbers[1] - 1, row: numbers[2] - 1))
    }

    /// Parses `ESC [` or `ESC O`, followed by a letter or by a number and `~`. A second number is a modifier such as
    /// Shift or Ctrl, and does not change which key is returned.
    private static func commonKey(for sequence: String) -> Key? {
        if let key = keysBySequence[sequence] { return key }
        let scalars = sequence.unicodeScalars
        guard scalars.count >= 3, let final = scalars.last else { return nil }
        let parameters = scalars.dropFirst(2).dropLast().split(separator: ";").map { Int(String($0)) }
        guard parameters.count <= 2, !parameters.contains(nil) else { return nil }
        let number = parameters.first ?? nil
        if final == "~" {
            let key = number.flatMap { keysByNumber[$0] }
            // A function key may run a command, so it is accepted only without modifiers.
            if case .function = key, parameters.count > 1 { return nil }
            return key
        }
        let isIntroduced = sequence.hasPrefix("\u{1B}[") || sequence.hasPrefix("\u{1B}O")
        guard isIntroduced, number == nil || number == 1 else { return nil }
        return keysByFinalByte[final]
    }
}
