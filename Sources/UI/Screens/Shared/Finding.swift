import NewsbellText
import NewsbellWidgets

// Shared parts of the screens that can search their own text.

enum SearchDirection {
    case forward, backward
    /// Searches forward, including the current position.
    case hereOrForward
}

extension Action {
    static let findNext: Action = Action("find-next")
    static let findPrevious: Action = Action("find-previous")
}

extension KeyContext {
    static let finding: KeyContext = KeyContext("Finding text", takesText: true)
}

extension [Binding] {
    /// `otherwise` is where the key for the next match goes while there is no search.
    static func finding(otherwise: String) -> [Binding] {
        [
            Binding(["/"], .search, "Find text", hint: "find"),
            Binding(["n"], .findNext, "Next match; else \(otherwise)", hint: Binding.Hint("next match", .main)),
            Binding(["N"], .findPrevious, "Previous match"),
        ]
    }
}

extension Keymap.Section {
    static let finding: Keymap.Section = Keymap.Section(
        .finding, [Binding([.enter], .accept, "Find", hint: "find"), .cancel])
}

extension Chrome {
    /// Creates the chrome that is shown while the user types a search.
    init(finding editor: LineEditor, in context: ScreenContext) {
        self.init(field: editor.field(prompt: Line(" Find ", .heading), width: context.size.columns), keys: .finding)
    }
}

extension Message {
    static let nothingToFind: Message = "Press \(keyOf: .search) to say what to find"
}
