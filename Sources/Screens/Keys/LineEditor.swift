import Text

/// One line of typed text, with the usual Emacs-style editing keys.
struct LineEditor {
    private static let scalarLimit: Int = 500

    private var before: String = ""
    private var after: String = ""

    var text: String { (before + after).trimmed }

    mutating func handle(_ key: Key) {
        switch key {
        case .character(let scalar): insert(String(scalar))
        case .paste(let text): insert(text.cleanedLine)
        case .backspace: _ = before.popLast()
        case .delete, .control("d"): after = String(after.dropFirst())
        case .left, .control("b"): (before, after) = (String(before.dropLast()), before.suffix(1) + after)
        case .right, .control("f"): (before, after) = (before + after.prefix(1), String(after.dropFirst()))
        case .home, .control("a"): (before, after) = ("", before + after)
        case .end, .control("e"): (before, after) = (before + after, "")
        case .control("u"): before = ""
        case .control("k"): after = ""
        case .control("w"): before = String(before.reversed().drop { $0 == " " }.drop { $0 != " " }.reversed())
        default: break
        }
    }

    /// The text after `prompt`, scrolled so that the cursor fits in `width`, and the cursor's column.
    func field(prompt: Line, width: Int) -> (line: Line, cursor: Int) {
        let room = max(0, width - prompt.width - 1)
        let shown = prompt + Line(String(String(before.reversed()).prefix(cells: room).reversed()))
        return (shown + Line(after), shown.width)
    }

    private mutating func insert(_ text: String) {
        let room = Self.scalarLimit - before.unicodeScalars.count - after.unicodeScalars.count
        before.unicodeScalars.append(contentsOf: text.unicodeScalars.lazy.filter { !$0.isControl }.prefix(max(0, room)))
    }
}
