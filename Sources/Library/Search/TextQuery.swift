import NewsbellText

/// A user's words as an FTS5 expression. Each word is quoted, so that none is parsed as an operator.
struct TextQuery {
    private let phrases: [String]

    var expression: String { phrases.joined(separator: " ") }
    var wordCount: Int { phrases.count }

    /// Nil if there is nothing to look for.
    init?(_ text: String, lastWordIsUnfinished: Bool) {
        let words = text.split { !$0.isLetter && !$0.isNumber }
        guard let last = words.last else { return nil }
        var phrases = words.map { "\"" + String($0).sought + "\"" }
        // A shorter prefix would match much of the index.
        if lastWordIsUnfinished, last.count >= 3 {
            phrases[phrases.count - 1] += "*"
        }
        self.phrases = phrases.withoutRepeats
    }
}
