import NewsbellModel
import NewsbellText
import NewsbellWidgets

extension KeyContext {
    static let filtering: KeyContext = KeyContext("Filtering the list", takesText: true)
}

/// A rule that narrows a list as it is typed.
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

    mutating func accept() {
        read(isFinished: true)
        isTyping = mistake != nil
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
