/// One condition of a rule.
enum RuleTerm: Equatable, Sendable {
    enum Quantity: String, CaseIterable, Sendable { case score, comments }
    enum Side: Character, Sendable {
        case above = ">"
        case below = "<"

        func holds(for value: Int?, limit: Int) -> Bool {
            value.map { self == .above ? $0 > limit : $0 < limit } ?? false
        }
    }

    /// Whole words of the title, or of a comment's text.
    case words([Character])
    /// The start of a word of the title, or of a comment's text.
    case prefix([Character])
    case site(String)
    case author(String)
    case tag(String)
    /// A feed's name. `sources` are the web feeds that the name stands for, whose entries match in any list.
    case feed(String, sources: Set<SourceID> = [])
    case threshold(Quantity, Side, Int)

    var feedName: String? {
        guard case .feed(let name, _) = self else { return nil }
        return name
    }

    func holds(for story: Story, in feed: Feed?) -> Bool {
        switch self {
        case .words(let words):
            return story.wording.contains { Self.text($0, holds: words, asWholeWords: true) }
        case .prefix(let start):
            return story.wording.contains { Self.text($0, holds: start, asWholeWords: false) }
        case .site(let domain):
            return story.url?.mayContain(domain.utf8) == true && story.site?.isWithin(domain: domain) == true
        case .author(let name):
            return story.author?.lowercased() == name
        case .tag(let name):
            return story.tags.contains { $0.lowercased() == name }
        case .feed(let name, let sources):
            return feed?.isMeant(by: name) == true || story.source.map(sources.contains) == true
        case .threshold(let quantity, let side, let limit):
            return side.holds(for: quantity == .score ? story.score : story.comments, limit: limit)
        }
    }

    func holds(for comment: CommentWords) -> Bool {
        switch self {
        case .words(let words): comment.text.holds(words, asWholeWords: true)
        case .prefix(let start): comment.text.holds(start, asWholeWords: false)
        case .site(let domain): comment.sites.contains { $0.isWithin(domain: domain) }
        case .author(let name): comment.author == name
        case .feed, .tag: false
        case .threshold(let quantity, let side, let limit):
            side.holds(for: quantity == .score ? comment.votes : comment.replyCount, limit: limit)
        }
    }

    private static func text(_ text: String, holds term: [Character], asWholeWords: Bool) -> Bool {
        text.mayContain(term.lazy.map { $0.asciiValue ?? .max })
            && text.foldedForRules.holds(term, asWholeWords: asWholeWords)
    }
}

extension Story {
    /// The texts that a rule's words are matched against.
    fileprivate var wording: [String] { isComment ? [title, text?.plainText ?? ""] : [title] }
}

extension String {
    /// A quick test that rules out most ASCII text, since a rule may be tried on every entry in the library.
    fileprivate func mayContain(_ lowercase: some Collection<UInt8>) -> Bool {
        guard let first = lowercase.first else { return true }
        var text = self
        return text.withUTF8 { bytes in
            bytes.indices.contains { start in
                guard bytes[start] < 0x80 else { return true }
                // Setting this bit gives both cases of a letter the same value.
                guard bytes[start] | 0x20 == first | 0x20 else { return false }
                return bytes[start...].starts(with: lowercase) { $0 | 0x20 == $1 | 0x20 }
            }
        }
    }

    /// In lower case, with one spelling for curly quotes and the Greek sigma.
    var foldedForRules: String {
        guard !utf8.allSatisfy({ $0 < 0x80 }) else { return lowercased() }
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
