import NewsbellText
import NewsbellWidgets

/// A section of the help: keys or signs under one heading.
struct HelpGroup {
    struct Row {
        let label: Line
        let meaning: String
    }

    let title: String
    let rows: [Row]

    func lines(width: Int) -> [Line] {
        let indent = min((rows.map(\.label.width).max() ?? 0) + 3, width * 2 / 3)
        let explained = rows.flatMap { row in
            Line.wrapping(row.meaning, to: width - indent - 1).enumerated().map { index, line in
                (index == 0 ? .spaces(1) + row.label : Line()).truncated(to: indent - 1).padded(to: indent) + line
            }
        }
        return [Line(" " + title, .pageTitle).truncated(to: width)] + explained
    }
}

/// A row at the start of the help, with only the first key of each action.
struct BasicKey {
    let actions: [Action]
    let meaning: String

    init(_ actions: [Action], _ meaning: String) {
        self.actions = actions
        self.meaning = meaning
    }
}
