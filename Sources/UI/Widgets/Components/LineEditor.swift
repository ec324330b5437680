import NewsbellText

/// A single-line text editor with the shell's usual editing keys.
package struct LineEditor {
    /// The rendered editor.
    package struct Field {
        package let line: Line
        /// The column of the text cursor.
        package let cursor: Int
    }

    private static let scalarLimit: Int = 2000

    private var beforeCursor: String = ""
    private var afterCursor: String = ""

    package init(text: String = "") {
        beforeCursor = text
    }

    /// The text, including leading and trailing spaces.
    package var wholeText: String { beforeCursor + afterCursor }

    package var text: String { wholeText.trimmed }

    package mutating func handle(_ key: Key) {
        switch key {
        case .character(let scalar): insert(String(scalar))
        case .paste(let text): insert(text.cleanedLine)
        case .backspace: beforeCursor = String(beforeCursor.dropLast())
        case .delete, .control("d"): afterCursor = String(afterCursor.dropFirst())
        case .left, .control("b"): moveLeft(by: 1)
        case .right, .control("f"): moveRight(by: 1)
        case .home, .control("a"): moveLeft(by: beforeCursor.count)
        case .end, .control("e"): moveRight(by: afterCursor.count)
        case .control("u"): beforeCursor = ""
        case .control("k"): afterCursor = ""
        case .control("w"): deleteWord()
        default: break
        }
    }

    /// The text after `prompt`, scrolled so that the cursor fits in `width`.
    package func field(prompt: Line, width: Int) -> Field {
        let room = max(0, width - prompt.width - 1)
        let visibleEnd = String(String(beforeCursor.reversed()).prefix(cells: room).reversed())
        let upToCursor = prompt + Line(visibleEnd)
        return Field(line: (upToCursor + Line(afterCursor)).clipped(to: width), cursor: upToCursor.width)
    }

    private mutating func insert(_ text: String) {
        let room = Self.scalarLimit - beforeCursor.unicodeScalars.count - afterCursor.unicodeScalars.count
        let printable = text.unicodeScalars.lazy.filter { !$0.isControl }
        beforeCursor.unicodeScalars.append(contentsOf: printable.prefix(max(0, room)))
    }

    private mutating func moveLeft(by count: Int) {
        afterCursor = beforeCursor.suffix(count) + afterCursor
        beforeCursor = String(beforeCursor.dropLast(count))
    }

    private mutating func moveRight(by count: Int) {
        beforeCursor += afterCursor.prefix(count)
        afterCursor = String(afterCursor.dropFirst(count))
    }

    private mutating func deleteWord() {
        let trimmed = beforeCursor.withoutTrailingSpace
        beforeCursor = trimmed.lastIndex(of: " ").map { String(trimmed[...$0]) } ?? ""
    }
}
