/// One thing that a rule asks of a story.
enum RuleTerm: Equatable, Sendable {
    enum Quantity: String, CaseIterable, Sendable { case score, comments }
    enum Side: Character, Sendable {
        case above = ">"
        case below = "<"
    }

    /// Whole words of the title, or of a comment's text.
    case words([Character])
    /// The start of a word of the title.
    case prefix([Character])
    case site(String)
    case author(String)
    case feed(String)
    case threshold(Quantity, Side, Int)

    var feedName: String? {
        guard case .feed(let name) = self else { return nil }
        return name
    }

    func holds(for story: Story, in feed: Feed?) -> Bool {
        switch self {
        case .words(let words):
            return story.wording.contains { Self.text($0, holds: words, asWholeWords: true) }
        case .prefix(let start):
            return story.wording.contains { Self.text($0, holds: start, asWholeWords: false) }
        case .site(let domain):
            return story.site?.isWithin(domain: domain) ?? false
        case .author(let name):
            return story.author?.lowercased() == name
        case .feed(let name):
            return feed?.isMeant(by: name) ?? false
        case .threshold(let quantity, let side, let limit):
            guard let value = quantity == .score ? story.score : story.comments else { return false }
            return side == .above ? value > limit : value < limit
        }
    }

    /// A word's boundary is needed only beside a letter or digit of the term, so `.net` finds `ASP.NET`.
    private static func text(_ text: String, holds term: [Character], asWholeWords: Bool) -> Bool {
        let letters = Array(text.foldedForRules)
        guard let first = term.first, let last = term.last, term.count <= letters.count else { return false }
        return (0...letters.count - term.count).contains { start in
            let end = start + term.count
            guard letters[start..<end].elementsEqual(term) else { return false }
            let startsInsideWord = start > 0 && first.formsWords && letters[start - 1].formsWords
            let endsInsideWord = end < letters.count && last.formsWords && letters[end].extendsWord
            return !startsInsideWord && !(asWholeWords && endsInsideWord)
        }
    }
}

extension Story {
    /// The texts that a rule's words are sought in.
    fileprivate var wording: [String] { isComment ? [title, text?.plainText ?? ""] : [title] }
}

extension String {
    /// In lower case, with the characters that have two spellings in one of them.
    var foldedForRules: String {
        let characters = lowercased().map { character -> Character in
            switch character {
            case "“", "”": "\""
            case "‘", "’": "'"
            case "ς": "σ"
            default: character
            }
        }
        return String(characters)
    }

    package func isWithin(domain: String) -> Bool {
        self == domain || hasSuffix("." + domain)
    }
}

extension Unicode.Scalar {
    /// True for Thai, Chinese, Japanese and Korean, where spaces do not mark the ends of words.
    package var isWrittenWithoutSpaces: Bool {
        switch value {
        case 0x0E00...0x0EFF, 0x2E80...0xD7AF, 0xF900...0xFAFF, 0x20000...0x3FFFF: true
        default: false
        }
    }
}

extension Character {
    fileprivate var formsWords: Bool {
        unicodeScalars.first?.isWrittenWithoutSpaces != true && (isLetter || isNumber)
    }

    /// `+` and `#` count, so that `c` finds neither `C++` nor `C#`.
    fileprivate var extendsWord: Bool { formsWords || self == "+" || self == "#" }
}
