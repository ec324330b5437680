import NewsbellText

/// A list of one-line options, one of which is selected.
package struct Picker {
    private let options: [String]
    private var cursor: RowCursor

    /// The option number typed so far.
    private var typedNumber: Int = 0

    /// Numbers the options, so that the user can pick one by typing. There must be at least one option.
    package init(numbering options: [String], chosen: Int) {
        let digits = String(options.count).count
        let rows = zip(1..., options).map { number, option in
            .spaces(digits - String(number).count) + "\(number)  \(option)"
        }
        self.init(options: rows, chosen: chosen)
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
        guard case .character(let scalar) = key, let digit = Int(String(scalar)) else { return }
        let longer = typedNumber * 10 + digit
        typedNumber = longer <= options.count ? longer : digit
        if options.indices.contains(typedNumber - 1) {
            cursor = RowCursor(index: typedNumber - 1)
        }
    }

    /// Returns true if the clicked option was already selected.
    package mutating func click(line: Int, height: Int) -> Bool {
        cursor.click(line: line, count: options.count, height: height)
    }

    /// Returns whether the action was a movement.
    package mutating func handle(_ action: Action, height: Int) -> Bool {
        typedNumber = 0
        return cursor.handle(action, count: options.count, height: height)
    }

    package func lines(size: Size) -> [Line] {
        cursor.lines(count: options.count, size: size) { index, isSelected in
            Line(" " + options[index], isSelected ? .selection : .text)
        }
    }
}
