import Text

/// A user's words as an FTS5 expression. Each is quoted, so none is ever an operator.
struct TextQuery {
    /// Nil if there is nothing to look for.
    let expression: String?

    init(_ text: String, lastWordIsUnfinished: Bool) {
        let words = text.split { !$0.isLetter && !$0.isNumber }
        var phrases = words.map { "\"" + String($0).sought + "\"" }
        // A shorter start would stand for much of the index.
        if lastWordIsUnfinished, let last = words.last, last.count >= 3 {
            phrases[phrases.count - 1] += "*"
        }
        expression = phrases.joined(separator: " ").nonEmpty
    }
}
