import NewsbellText
import NewsbellWidgets

extension Action {
    static let prompt: Action = Action("prompt")
    static let complete: Action = Action("complete")
    static let earlierLine: Action = Action("earlier-line")
    static let laterLine: Action = Action("later-line")
}

extension KeyContext {
    static let prompt: KeyContext = KeyContext("The prompt", takesText: true)
}

/// The command line at the bottom of the window, for changing settings and running actions.
struct Prompt {
    static let keys: Keymap.Section = Keymap.Section(
        .prompt,
        [
            Binding([.enter], .accept, "Do it"),
            Binding([.tab], .complete, "Complete; again for the next choice"),
            Binding([.up], .earlierLine, "The line before"),
            Binding([.down], .laterLine, "The line after"), .cancel,
        ])

    /// The error from the last submitted line. Editing the line clears the error.
    var mistake: String?
    private var editor: LineEditor
    /// Earlier lines, oldest first, followed by the line being typed.
    private var history: [String]
    private var historyIndex: Int
    private var completions: [String] = []

    init(text: String, history: [String]) {
        editor = LineEditor(text: text)
        self.history = history + [text]
        historyIndex = history.count
    }

    var text: String { editor.text }

    func field(width: Int) -> LineEditor.Field {
        editor.field(prompt: Line(" :", .heading), width: width)
    }

    /// Returns the lines above the field: the error, or else the completions.
    func remarks(width: Int) -> [Line] {
        if let mistake { return Line.wrapping(mistake, .warning, to: width - 2).indented(by: .spaces(1)) }
        guard completions.count > 1 else { return [] }
        let shared = sharedStart.lastIndex(of: " ").map { sharedStart[...$0].count } ?? 0
        let choices = completions.map {
            Line(String($0.dropFirst(shared)), $0 == editor.wholeText ? .selection : .detail)
        }
        return choices.flowed(to: width - 2).shortened(toRows: 5, width: width - 2).indented(by: .spaces(1))
    }

    mutating func type(_ key: Key) {
        editor.handle(key)
        mistake = nil
        completions = []
    }

    /// Completes to the longest common prefix. Further calls cycle through the completions.
    mutating func complete(in language: PromptLanguage) {
        mistake = nil
        guard completions.count < 2 else {
            editor = LineEditor(text: completions.element(1, after: editor.wholeText))
            return
        }
        completions = language.completions(of: editor.wholeText)
        if !completions.isEmpty {
            editor = LineEditor(text: completions.count == 1 ? sharedStart + " " : sharedStart)
        }
    }

    mutating func recall(_ step: Int) {
        guard history.indices.contains(historyIndex + step) else { return }
        history[historyIndex] = editor.wholeText
        historyIndex += step
        editor = LineEditor(text: history[historyIndex])
        mistake = nil
        completions = []
    }

    private var sharedStart: String {
        completions.dropFirst().reduce(completions.first ?? "") { shared, line in
            String(zip(shared, line).prefix { $0 == $1 }.map(\.0))
        }
    }
}
