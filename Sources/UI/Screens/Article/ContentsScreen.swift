import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    fileprivate static let contents: KeyContext = KeyContext("An article's contents")
}

/// An article's headings, to jump to.
struct ContentsScreen: Screen {
    static let keys: Keymap.Section = Keymap.Section(
        .contents,
        .movement + [
            Binding([.enter, " "], .open, "Go there", hint: "go"),
            Binding(["q", .escape, "t"], .back, "Back", hint: Binding.Hint("back", .essential)), .help,
        ])

    private let blocks: [Int]
    private var picker: Picker

    /// Starts at the section that holds the given block. Nil if the document has no heading.
    init?(_ document: Document, at current: Int) {
        let headings = document.blocks.enumerated().compactMap {
            index, block -> (block: Int, level: Int, text: String)? in
            guard case .heading(let level) = block.kind else { return nil }
            return (index, level, block.runs.filter { $0.style != .linkNumber }.text.cleanedLine)
        }
        guard !headings.isEmpty else { return nil }
        let levels = Set(headings.map(\.level))
        blocks = headings.map(\.block)
        let options = headings.map { heading in .spaces(2 * levels.count { $0 < heading.level }) + heading.text }
        picker = Picker(options: options, chosen: blocks.lastIndex { $0 <= current } ?? 0)
    }

    func chrome(in context: ScreenContext) -> Chrome {
        Chrome(title: "Contents", keys: .contents)
    }

    func body(in context: ScreenContext) -> [Line] {
        picker.lines(size: context.size)
    }

    mutating func click(line: Int, in context: ScreenContext) -> Action? {
        picker.click(line: line, height: context.size.rows) ? .open : nil
    }

    mutating func handle(_ action: Action, in context: ScreenContext) -> [Intent] {
        if picker.handle(action, height: context.size.rows) { return [] }
        return action == .open ? [.close, .goTo(.block(blocks[picker.chosenIndex]))] : [.close]
    }
}
