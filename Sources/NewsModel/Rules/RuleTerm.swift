/// One thing that a rule asks of a story.
enum RuleTerm: Equatable, Sendable {
    enum Quantity: String, CaseIterable, Sendable { case score, comments }
    enum Side: Character, Sendable {
        case above = ">"
        case below = "<"
    }

    /// Whole words of the title.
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
            return Self.title(of: story, holds: words, asWholeWords: true)
        case .prefix(let start):
            return Self.title(of: story, holds: start, asWholeWords: false)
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
    private static func title(of story: Story, holds term: [Character], asWholeWords: Bool) -> Bool {
        let title = Array(story.title.foldedForRules)
        guard let first = term.first, let last = term.last, term.count <= title.count else { return false }
        return (0...title.count - term.count).contains { start in
            let end = start + term.count
            guard title[start..<end].elementsEqual(term) else { return false }
            let startsInsideWord = start > 0 && first.formsWords && title[start - 1].formsWords
            let endsInsideWord = end < title.count && last.formsWords && title[end].extendsWord
            return !startsInsideWord && !(asWholeWords && endsInsideWord)
        }
    }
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

    func isWithin(domain: String) -> Bool {
        self == domain || hasSuffix("." + domain)
    }
}

extension Character {
    /// False for Thai, Chinese, Japanese and Korean, where spaces do not mark the ends of words.
    fileprivate var formsWords: Bool {
        switch unicodeScalars.first?.value ?? 0 {
        case 0x0E00...0x0EFF, 0x2E80...0xD7AF, 0xF900...0xFAFF, 0x20000...0x3FFFF: false
        default: isLetter || isNumber
        }
    }

    /// `+` and `#` count, so that `c` finds neither `C++` nor `C#`.
    fileprivate var extendsWord: Bool { formsWords || self == "+" || self == "#" }
}
