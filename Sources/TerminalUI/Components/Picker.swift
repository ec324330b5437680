import Text

/// A choice among texts of one line each.
package struct Picker {
    private let options: [String]
    private var cursor: RowCursor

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

    /// An index that no option has is ignored.
    package mutating func choose(_ index: Int) {
        if options.indices.contains(index) {
            cursor = RowCursor(index: index)
        }
    }

    /// Returns whether the action was a movement.
    package mutating func handle(_ action: Action, height: Int) -> Bool {
        cursor.handle(action, count: options.count, height: height)
    }

    package func lines(size: Size) -> [Line] {
        cursor.lines(count: options.count, size: size) { index, isSelected in
            Line(" " + options[index], isSelected ? .selection : .text)
        }
    }
}
