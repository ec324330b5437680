import NewsbellText

/// A list of one-line options, one of which is selected.
package struct Picker {
    private let options: [String]
    private var cursor: RowCursor

    /// The index of each numbered option.
    private var numbered: [Int] = []
    private var typedNumber: TypedNumber = TypedNumber()

    /// Puts the numbers before the options that have one, so that the user can pick those by typing. The numbers must count
    /// up from 1, and there must be at least one option.
    package init(numbered options: [(number: Int?, text: String)], chosen: Int) {
        let digits = String(options.count).count
        let rows = options.map { number, text in
            let label = number.map(String.init) ?? ""
            return .spaces(digits - label.count) + "\(label)  \(text)"
        }
        self.init(options: rows, chosen: chosen)
        numbered = options.indices.filter { options[$0].number != nil }
    }

    /// There must be at least one option.
    package init(options: [String], chosen: Int = 0) {
        self.options = options
        cursor = RowCursor(index: chosen)
    }

    package var chosenIndex: Int { cursor.index }
    package var choice: String { options[cursor.index] }

    package func isChoiceCut(width: Int) -> Bool {
        choice.cellWidth > width - 3
    }

    package mutating func type(_ key: Key) {
        guard let number = typedNumber.add(key, upTo: numbered.count) else { return }
        cursor = RowCursor(index: numbered[number - 1])
    }

    /// Returns true if the clicked option was already selected.
    package mutating func click(line: Int, height: Int) -> Bool {
        cursor.click(line: line, count: options.count, height: height)
    }

    /// Returns whether the action was a movement.
    package mutating func handle(_ action: Action, height: Int) -> Bool {
        typedNumber = TypedNumber()
        return cursor.handle(action, count: options.count, height: height)
    }

    package func lines(size: Size) -> [Line] {
        cursor.lines(count: options.count, size: size) { index, isSelected in
            Line(" " + options[index], isSelected ? .selection : .text)
        }
    }
}
