import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    static let filtering: KeyContext = KeyContext("Filtering", takesText: true)
}

/// A rule that narrows a list or a discussion as it is typed.
struct ListFilter {
    static let keys: Keymap.Section = Keymap.Section(
        .filtering, [Binding([.enter, .down], .accept, "Keep the filter", hint: "keep"), .cancel])

    var isTyping: Bool = true
    /// The last rule that parsed. Nil matches every story.
    private(set) var rule: Rule?
    private(set) var mistake: String?
    private(set) var editor: LineEditor = LineEditor()

    mutating func type(_ key: Key) {
        editor.handle(key)
        read(isFinished: false)
    }

    /// Starts or ends the typing. Returns false if the filter is to go.
    mutating func handle(_ action: Action) -> Bool {
        if action == .accept {
            read(isFinished: true)
        }
        isTyping = action == .filter || mistake != nil
        return action == .filter || (action == .accept && !editor.text.isEmpty)
    }

    /// What is shown while the rule is typed.
    func chrome(count: String, in context: ScreenContext) -> Chrome {
        var chrome = Chrome(
            field: editor.field(prompt: Line(" Filter ", .heading), width: context.size.columns), keys: .filtering)
        chrome.status = [mistake.map { Line($0, .warning) } ?? Line(count, .detail)]
        return chrome
    }

    /// Parses the text, with the last word as a prefix. A word too short for a prefix is ignored during typing.
    private mutating func read(isFinished: Bool) {
        var text = editor.wholeText
        let lastWord = text.split(separator: " ", omittingEmptySubsequences: false).last ?? ""
        if lastWord.allSatisfy({ $0.isLetter && $0.isCased }), text.count(where: { $0 == "\"" }).isMultiple(of: 2) {
            if lastWord.count >= 3 {
                text += "*"
            } else if !isFinished {
                text.removeLast(lastWord.count)
            }
        }
        do throws(Rule.SyntaxError) {
            rule = text.trimmed.isEmpty ? nil : try Rule(text.trimmed)
            mistake = nil
        } catch {
            mistake = error.reason
        }
    }
}
