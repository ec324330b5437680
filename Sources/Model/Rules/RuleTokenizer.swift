import NewsbellText

/// Splits a rule into words, quoted phrases and the `|` between them.
struct RuleTokenizer {
    enum Token: Equatable {
        case word(String, hasMinus: Bool)
        case phrase(String, hasMinus: Bool)
        /// A `feed:` term whose name is in quotes.
        case feed(String, hasMinus: Bool)
        case either
    }

    private var rest: Substring
    private var isAtSpace: Bool = true

    static func tokens(in text: String) throws(Rule.SyntaxError) -> [Token] {
        var tokenizer = RuleTokenizer(rest: text.cleanedLine.foldedForRules[...])
        var tokens: [Token] = []
        while !tokenizer.rest.isEmpty {
            tokens.append(try tokenizer.takeToken())
            tokenizer.isAtSpace = tokenizer.rest.first == " "
            tokenizer.skipSpaces()
        }
        return tokens
    }

    private mutating func takeToken() throws(Rule.SyntaxError) -> Token {
        if rest.first == "|" {
            rest = rest.drop { $0 == "|" }
            return .either
        }
        let hasMinus = rest.first == "-" && rest.dropFirst().first.map { !" -|".contains($0) } == true
        if hasMinus {
            rest = rest.dropFirst()
        }
        if let phrase = takePhrase() {
            return .phrase(phrase, hasMinus: hasMinus)
        }
        if let name = takeQuotedFeed() {
            return .feed(name, hasMinus: hasMinus)
        }
        if rest.first == "\"", isAtSpace, !hasMinus {
            throw Rule.SyntaxError(reason: "a quote is not closed")
        }
        return .word(takeWord(), hasMinus: hasMinus)
    }

    private mutating func takePhrase() -> String? {
        guard let quote = rest.first, quote == "\"" || quote == "'" else { return nil }
        let inside = rest.dropFirst()
        let end = inside.indices.first { index in
            // A single quote inside a word is an apostrophe.
            let next = inside[index...].dropFirst().first ?? " "
            return inside[index] == quote && (quote == "\"" || next == " " || next == "|")
        }
        guard let end else { return nil }
        rest = inside[end...].dropFirst()
        return inside[..<end].trimmed
    }

    /// Takes `feed:web:"long reads"` or `feed:"web:long reads"`, and returns the feed's name.
    private mutating func takeQuotedFeed() -> String? {
        guard rest.hasPrefix("feed:"), let match = rest.prefixMatch(of: /feed:([a-z]+:)?"([^"]+)"/) else { return nil }
        rest = rest[match.range.upperBound...]
        return (match.1 ?? "") + match.2.trimmed
    }

    /// Takes a word, allowing spaces inside a term such as `site: example.com` or `score > 5`.
    private mutating func takeWord() -> String {
        var word = takeRun()
        let isQuantity = ["score", "comments", "points"].contains(word)
        if isQuantity, rest.hasPrefix(" >") || (word != "points" && isAtLessThanNumber) {
            skipSpaces()
            word += takeRun()
        }
        if RuleParser.labels.contains(word), word != "feed:" {
            skipSpaces()
            word += takeRun()
        }
        return word
    }

    /// True if ` <` and a number come next. Any other ` <` is ordinary text.
    private var isAtLessThanNumber: Bool {
        guard rest.hasPrefix(" <") else { return false }
        let next = rest.dropFirst(2).drop { $0 == " " }.prefix { $0 != " " && $0 != "|" }
        return Int(next) != nil
    }

    private mutating func takeRun() -> String {
        let run = rest.prefix { $0 != " " && $0 != "|" }
        rest = rest[run.endIndex...]
        return String(run)
    }

    private mutating func skipSpaces() {
        rest = rest.drop { $0 == " " }
    }
}
