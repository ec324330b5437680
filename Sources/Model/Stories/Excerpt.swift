import NewsbellText

/// The passage that a search has found in a story.
package struct Excerpt: Equatable, Sendable {
    /// Characters to show before the first match.
    private static let lead: Int = 30
    private static let length: Int = 300

    /// One line, or empty if the words are in the title.
    package let text: String
    /// The matched words, as the story spells them.
    package let words: [String]

    package init(text: String, words: [String]) {
        self.text = text
        self.words = words
    }

    /// Cuts an excerpt from one line of text, starting shortly before the first matching word.
    package init(of line: String, around words: [String]) {
        let wanted = Set(words.map { $0.lowercased() })
        let first = line.split { !$0.isLetter && !$0.isNumber }.first { wanted.contains($0.lowercased()) }
        let before = line[..<(first?.startIndex ?? line.startIndex)]
        guard before.count > 2 * Self.lead else {
            self.init(text: line.limited(to: Self.length), words: words)
            return
        }
        let start = before.suffix(Self.lead).firstIndex(of: " ") ?? before.endIndex
        self.init(text: ("…" + line[start...].trimmed).limited(to: Self.length), words: words)
    }
}
