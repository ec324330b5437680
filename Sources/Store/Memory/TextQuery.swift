import NewsModel
import Text

/// A user's words as an FTS5 expression. Each is quoted, so none is ever an operator.
struct TextQuery {
    /// Nil if there is nothing to look for.
    let expression: String?

    init(_ text: String, lastWordIsUnfinished: Bool) {
        let words = text.split(whereSeparator: \.isWhitespace).filter { $0.contains { $0.isLetter || $0.isNumber } }
        var phrases = words.map { "\"" + String($0).withIdeographsApart.replacing("\"", with: " ") + "\"" }
        // A shorter start would stand for much of the index.
        if lastWordIsUnfinished, let last = words.last, last.count >= 3 {
            phrases[phrases.count - 1] += "*"
        }
        expression = phrases.joined(separator: " ").nonEmpty
    }
}

extension String {
    /// To SQLite it ends a word, and it is taken out again before anything is shown.
    fileprivate static let wordBreak: Unicode.Scalar = "\u{200B}"

    /// Chinese and Japanese have no spaces, so each of their signs is indexed as a word, and a word is sought as a phrase.
    var withIdeographsApart: String {
        guard unicodeScalars.contains(where: \.isWrittenWithoutSpaces) else { return self }
        var result = UnicodeScalarView()
        var followsIdeograph = false
        for scalar in unicodeScalars {
            if followsIdeograph || scalar.isWrittenWithoutSpaces {
                result.append(Self.wordBreak)
            }
            result.append(scalar)
            followsIdeograph = scalar.isWrittenWithoutSpaces
        }
        return String(result)
    }
}

extension Excerpt {
    /// From FTS5's snippet, in which each match stands between U+0001 and U+0002.
    init(markedPassage passage: String, of story: Story) {
        let scalars = passage.unicodeScalars.filter { $0 != String.wordBreak }
        let matches = scalars.split(separator: "\u{1}", omittingEmptySubsequences: false).dropFirst()
        let words = matches.map { String(Substring($0.prefix { $0 != "\u{2}" })).cleanedLine }
        let text = String(scalars.filter { $0 != "\u{1}" && $0 != "\u{2}" }).cleanedLine
        self.init(text: text == story.title ? "" : text, words: words.withoutRepeats)
    }
}
