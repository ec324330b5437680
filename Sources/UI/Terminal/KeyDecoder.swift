import NewsbellPlatform
import NewsbellWidgets

/// Decodes the terminal's input bytes into keys.
///
/// Escape sequences are parsed by the ECMA-48 grammar, so an unknown sequence, such as a late reply from the terminal,
/// is discarded whole. ncurses would report its letters as key presses.
package struct KeyDecoder {
    private enum State: Equatable {
        case ground
        /// Inside a multi-byte UTF-8 character.
        case character
        /// After ESC.
        case escape
        /// After two ESCs: either Esc pressed twice, or Alt with a key that sends a sequence.
        case secondEscape
        /// After `ESC [`.
        case controlSequence
        /// After `ESC O`.
        case singleShift
        /// After ESC and a byte such as `(`, until the final byte.
        case intermediates
        /// The sequence has this many more bytes, which are not parsed.
        case trailingBytes(Int)
        /// Inside a control string (a reply from the terminal), until its terminator.
        case string(isAfterEscape: Bool)
        case paste
    }

    private enum Byte {
        static let bell: UInt8 = 0x07
        static let escape: UInt8 = 0x1B
        /// `ESC [` as one byte.
        static let controlSequenceIntroducer: UInt8 = 0x9B
        static let parametersAndIntermediates: Range<UInt8> = 0x20..<0x40
        static let intermediates: Range<UInt8> = 0x20..<0x30
        static let digits: ClosedRange<UInt8> = 0x30...0x39
    }

    private static let pasteStart: [UInt8] = Array("\u{1B}[200~".utf8)
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    private static let pasteLimit: Int = 4096
    private static let sequenceLimit: Int = 80

    private let table: KeyTable
    private var state: State = .ground
    /// The bytes of the unfinished sequence or character. During a paste, the bytes that may begin its end marker.
    private var pending: [UInt8] = []
    private var pasted: [UInt8] = []
    /// True if Alt came with a sequence or a non-ASCII character. Such a key cannot be bound, so it is dropped.
    private var isAltHeld: Bool = false
    /// The sequences that were no keys, since `takeReplies` was last called.
    private var replies: [String] = []

    package init(table: KeyTable = KeyTable()) {
        self.table = table
    }

    /// How long to wait for more input before calling `flush`. Nil if no input is unfinished.
    package var timeout: Seconds? {
        switch state {
        case .ground: nil
        // The Esc key must feel instant.
        case .escape, .secondEscape: 0.025
        case .paste: 1
        // Over a slow link, the rest of a sequence can come much later than its start.
        default: 0.5
        }
    }

    package mutating func decode(_ bytes: some Sequence<UInt8>) -> [Key] {
        bytes.flatMap { take($0) }
    }

    /// Each is without its first ESC and any terminator.
    package mutating func takeReplies() -> [String] {
        defer { replies = [] }
        return replies
    }

    /// Ends unfinished input after a timeout. A lone ESC becomes the Esc key, and an unterminated paste is delivered.
    package mutating func flush() -> [Key] {
        defer { reset() }
        return switch state {
        case .escape: [.escape]
        case .secondEscape: [.escape, .escape]
        case .paste: [.paste(String(decoding: pasted, as: UTF8.self))]
        default: []
        }
    }

    private mutating func take(_ byte: UInt8) -> [Key] {
        switch state {
        case .ground: takeFirst(byte)
        case .character: takeInCharacter(byte)
        case .escape: takeAfterEscape(byte)
        case .secondEscape: takeAfterSecondEscape(byte)
        case .controlSequence: takeInControlSequence(byte)
        case .singleShift: takeUntilFinal(byte, passing: Byte.parametersAndIntermediates)
        case .intermediates: takeUntilFinal(byte, passing: Byte.intermediates)
        case .trailingBytes(let count): takeTrailing(byte, remaining: count)
        case .string(let isAfterEscape): takeInString(byte, isAfterEscape: isAfterEscape)
        case .paste: takePasted(byte)
        }
    }

    private mutating func takeFirst(_ byte: UInt8) -> [Key] {
        switch byte {
        case Byte.escape:
            begin(.escape, with: [byte])
        case Byte.controlSequenceIntroducer:
            begin(.controlSequence, with: Array("\u{1B}[".utf8))
        case 0xC0...:
            begin(.character, with: [byte])
        default:
            return finish(as: KeyTable.key(forByte: byte))
        }
        return []
    }

    private mutating func takeInCharacter(_ byte: UInt8) -> [Key] {
        guard UTF8.isContinuation(byte) else { return abandon(startingAnewWith: byte) }
        pending.append(byte)
        if let scalar = String(validating: pending, as: UTF8.self)?.unicodeScalars.first {
            return finish(as: .character(scalar))
        }
        return pending.count < 4 ? [] : finish(as: nil)
    }

    private mutating func takeAfterEscape(_ byte: UInt8) -> [Key] {
        guard byte != Byte.escape else {
            state = .secondEscape
            return []
        }
        pending.append(byte)
        switch Unicode.Scalar(byte) {
        case "[":
            state = .controlSequence
        case "O":
            state = .singleShift
        case "P", "]", "_", "^", "X":
            state = .string(isAfterEscape: false)
        case "(", ")", "%", "#":
            state = .intermediates
        case "\u{C0}"...:
            isAltHeld = true
            begin(.character, with: [byte])
        default:
            return finishSequence()
        }
        return []
    }

    private mutating func takeAfterSecondEscape(_ byte: UInt8) -> [Key] {
        state = .escape
        if byte == UInt8(ascii: "[") || byte == UInt8(ascii: "O") {
            isAltHeld = true
            return takeAfterEscape(byte)
        }
        return [.escape] + takeAfterEscape(byte)
    }

    private mutating func takeInControlSequence(_ byte: UInt8) -> [Key] {
        let parameters = pending.dropFirst(2)
        switch Unicode.Scalar(byte) {
        case "[" where parameters.isEmpty:
            // The Linux console's F1 to F5 are `ESC [ [` and a letter.
            begin(.trailingBytes(1), with: pending + [byte])
            return []
        case "M" where parameters.isEmpty:
            // The oldest form of mouse report has the button, the column and the row as one byte each.
            begin(.trailingBytes(3), with: [])
            return []
        case "$" where !parameters.isEmpty && parameters.allSatisfy(Byte.digits.contains):
            // rxvt ends a shifted key with `$`, which ECMA-48 treats as an intermediate byte.
            return finish(as: nil)
        default:
            return takeUntilFinal(byte, passing: Byte.parametersAndIntermediates)
        }
    }

    private mutating func takeUntilFinal(_ byte: UInt8, passing inner: Range<UInt8>) -> [Key] {
        let isPrintable = (0x20..<0x7F).contains(byte)
        guard isPrintable else { return abandon(startingAnewWith: byte) }
        if pending.count < Self.sequenceLimit {
            pending.append(byte)
        }
        return inner.contains(byte) ? [] : finishSequence()
    }

    private mutating func takeTrailing(_ byte: UInt8, remaining: Int) -> [Key] {
        guard byte != Byte.escape else { return abandon(startingAnewWith: byte) }
        guard remaining > 1 else { return finish(as: pending.isEmpty ? nil : table.key(forSequence: pending + [byte])) }
        state = .trailingBytes(remaining - 1)
        return []
    }

    private mutating func takeInString(_ byte: UInt8, isAfterEscape: Bool) -> [Key] {
        if isAfterEscape {
            guard byte != UInt8(ascii: "\\") else { return finish(as: nil) }
            // The string was really Alt with a letter, and the ESC began the next key.
            return abandon(startingAnewWith: Byte.escape) + take(byte)
        }
        guard byte != Byte.bell else { return finish(as: nil) }
        // A reply never contains a control character such as Enter, so the string was really Alt with a letter.
        guard byte >= 0x20 || byte == Byte.escape else { return abandon(startingAnewWith: byte) }
        state = .string(isAfterEscape: byte == Byte.escape)
        if byte != Byte.escape, pending.count < Self.sequenceLimit {
            pending.append(byte)
        }
        return []
    }

    private mutating func takePasted(_ byte: UInt8) -> [Key] {
        pending.append(byte)
        while !Self.pasteEnd.starts(with: pending) {
            let text = pending.removeFirst()
            if pasted.count < Self.pasteLimit {
                pasted.append(text)
            }
        }
        return pending == Self.pasteEnd ? flush() : []
    }

    private mutating func begin(_ newState: State, with bytes: [UInt8]) {
        state = newState
        pending = bytes
    }

    private mutating func finishSequence() -> [Key] {
        guard pending == Self.pasteStart else { return finish(as: table.key(forSequence: pending)) }
        begin(.paste, with: [])
        return []
    }

    private mutating func finish(as key: Key?) -> [Key] {
        defer { reset() }
        if key == nil, pending.first == Byte.escape {
            replies = replies.suffix(16) + [String(decoding: pending.dropFirst(), as: UTF8.self)]
        }
        guard let key, !isAltHeld else { return [] }
        return [key]
    }

    private mutating func abandon(startingAnewWith byte: UInt8) -> [Key] {
        reset()
        return takeFirst(byte)
    }

    private mutating func reset() {
        begin(.ground, with: [])
        pasted = []
        isAltHeld = false
    }
}
