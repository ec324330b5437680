import NewsbellModel
import NewsbellText

// SQLite's tokenizer treats a Chinese sentence as one word, and strips only accents that decompose from a Latin letter.
// So word breaks and unaccented spellings are added before indexing, and removed before display.

extension Unicode.Scalar {
    /// Separates the characters of a script that has no spaces, so that each is a word.
    fileprivate static let wordBreak: Unicode.Scalar = "\u{200B}"
    /// Separates a word from its unaccented spelling, which follows it.
    fileprivate static let plainSpellingMark: Unicode.Scalar = "\u{2063}"
    // The markers that enclose each match in a passage.
    static let matchStart: Unicode.Scalar = "\u{1}"
    static let matchEnd: Unicode.Scalar = "\u{2}"

    private static let plainSpellings: [Unicode.Scalar: String] = [
        "ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe", "þ": "th",
        "ё": "е",
        "ά": "α", "έ": "ε", "ή": "η", "ί": "ι", "ϊ": "ι", "ΐ": "ι", "ό": "ο", "ύ": "υ", "ϋ": "υ", "ΰ": "υ", "ώ": "ω",
    ]

    fileprivate var isPartOfWord: Bool {
        (properties.isAlphabetic || properties.numericType != nil) && !isWrittenWithoutSpaces
    }

    /// Nil for a scalar that SQLite's tokenizer already handles.
    fileprivate var plainSpelling: String? {
        guard !isASCII else { return nil }
        let isFullWidth = (0xFF10...0xFF5A).contains(value)
        if isFullWidth { return Unicode.Scalar(value - 0xFEE0).map(String.init) }
        return properties.lowercaseMapping.unicodeScalars.first.flatMap { Self.plainSpellings[$0] }
    }
}

extension String {
    /// This text as it is stored in the index.
    var indexed: String {
        guard !utf8.allSatisfy({ $0 < 0x80 }) else { return self }
        var result = UnicodeScalarView()
        var word = UnicodeScalarView()
        func endWord() {
            if word.contains(where: { $0.plainSpelling != nil }) {
                result.append(.plainSpellingMark)
                result += String(word).plainlySpelled.unicodeScalars
            }
            word = UnicodeScalarView()
        }
        for scalar in withSignsApart.unicodeScalars where scalar != .plainSpellingMark {
            if scalar.isPartOfWord {
                word.append(scalar)
            } else {
                endWord()
            }
            result.append(scalar)
        }
        endWord()
        return String(result)
    }

    /// This word as it is looked up in the index.
    var sought: String { plainlySpelled.withSignsApart }

    private var plainlySpelled: String { unicodeScalars.map { $0.plainSpelling ?? String($0) }.joined() }

    private var withSignsApart: String {
        var result = UnicodeScalarView()
        for scalar in unicodeScalars {
            if scalar.isWrittenWithoutSpaces || result.last?.isWrittenWithoutSpaces == true {
                result.append(.wordBreak)
            }
            result.append(scalar)
        }
        return String(result)
    }
}

extension Excerpt {
    /// Creates an excerpt from a passage of indexed text, removing the index's additions and the match markers.
    init(markedPassage passage: String, title: String) {
        var shown = String.UnicodeScalarView()
        var words: [String] = []
        var matchStart = shown.startIndex
        var isInPlainSpelling = false
        for scalar in passage.unicodeScalars where scalar != .wordBreak {
            switch scalar {
            case .plainSpellingMark:
                isInPlainSpelling = true
            case .matchStart where isInPlainSpelling:
                // A match in an unaccented spelling counts as a match of the original word before it.
                let lastGap = shown.lastIndex { !$0.isPartOfWord }
                matchStart = lastGap.map(shown.index(after:)) ?? shown.startIndex
            case .matchStart:
                matchStart = shown.endIndex
            case .matchEnd:
                words.append(String(shown[matchStart...]).cleanedLine)
            case _ where isInPlainSpelling && scalar.isPartOfWord:
                break
            default:
                isInPlainSpelling = false
                shown.append(scalar)
            }
        }
        let text = String(shown).cleanedLine
        self.init(text: text == title ? "" : text, words: words.withoutRepeats)
    }
}
