import NewsbellText

/// Parses a rule into clauses.
///
/// A settings file that an earlier release accepted must still load, so new checks give warnings, not errors.
struct RuleParser {
    private typealias Token = RuleTokenizer.Token

    static let labels: [String] = ["site:", "by:", "tag:", "feed:", "score>", "score<", "comments>", "comments<"]
    private static let mistakenLabels: [String] = ["domain:", "host:", "url:", "author:", "user:", "title:"]
    private static let shortestPrefix: Int = 3

    private(set) var warnings: [String] = []
    private var clauses: [Rule.Clause] = []
    /// The last token was a `|`, so the next term joins the last clause.
    private var expectsAlternative: Bool = false

    mutating func clauses(in text: String) throws(Rule.SyntaxError) -> [Rule.Clause] {
        let tokens = withoutComment(try RuleTokenizer.tokens(in: text))
        for (index, token) in tokens.enumerated() {
            let isBetweenTerms = index > 0 && index < tokens.count - 1
            try read(token, isBetweenTerms: isBetweenTerms)
        }
        if tokens.count > 3, tokens.dropFirst().dropLast().contains(.word("or", hasMinus: false)) {
            warnings.append(
                "or joins only the two terms beside it; quote a phrase, and write a|b to say that you mean it")
        }
        guard !clauses.isEmpty else { throw Rule.SyntaxError(reason: "a rule needs at least one term") }
        return clauses
    }

    private mutating func withoutComment(_ tokens: [Token]) -> [Token] {
        let start = tokens.dropFirst().firstIndex { token in
            guard case .word(let word, hasMinus: false) = token else { return false }
            return word.hasPrefix(";") || word.hasPrefix("//")
        }
        guard let start else { return tokens }
        warnings.append("all from ; or // on is left out; start a comment with #, and give each rule its own line")
        return Array(tokens[..<start])
    }

    private mutating func read(_ token: Token, isBetweenTerms: Bool) throws(Rule.SyntaxError) {
        switch token {
        case .either where isBetweenTerms, .word("or", hasMinus: false) where isBetweenTerms:
            expectsAlternative = true
        case .either:
            warnings.append("a | needs a term on each side, as in rust|zig")
            if clauses.isEmpty && !isBetweenTerms {
                // A rule that is only `|` still needs a term.
                expectsAlternative = true
                clauses.append(Rule.Clause(alternatives: [.words(["|"])]))
            }
        case .word("and", hasMinus: false) where isBetweenTerms, .word("&&", hasMinus: false) where isBetweenTerms:
            // Terms are joined by "and" already.
            break
        case .phrase(let phrase, let hasMinus):
            guard !phrase.isEmpty else { return }
            add(.words(Array(phrase)), isNegated: hasMinus)
            if hasMinus && clauses.count == 1 {
                warnings.append("a rule that starts with - matches nearly everything; put another term first")
            }
        case .feed(let name, let hasMinus):
            add(.feed(name), isNegated: hasMinus)
        case .word(let word, let hasMinus):
            try read(word, hasMinus: hasMinus)
        }
    }

    private mutating func read(_ word: String, hasMinus: Bool) throws(Rule.SyntaxError) {
        if hasMinus && (clauses.isEmpty || expectsAlternative) {
            warnings.append(
                "-\(word) is looked for as it stands; to leave it out, put it after another term and a space")
            add(.words(Array("-" + word)), isNegated: false)
            return
        }
        do {
            add(try term(for: word), isNegated: hasMinus)
        } catch {
            guard hasMinus || expectsAlternative else { throw error }
            warnings.append(error.reason)
            add(.words(Array(word)), isNegated: hasMinus)
        }
    }

    private mutating func add(_ term: RuleTerm, isNegated: Bool) {
        if expectsAlternative, !isNegated, !clauses.isEmpty {
            clauses[clauses.count - 1].alternatives.append(term)
        } else {
            clauses.append(Rule.Clause(alternatives: [term], isNegated: isNegated))
        }
        expectsAlternative = false
    }

    private mutating func term(for word: String) throws(Rule.SyntaxError) -> RuleTerm {
        let isNumber = word.last != "," && word.allSatisfy { $0.isNumber || $0 == "," }
        guard !word.contains(",") || isNumber else {
            throw Rule.SyntaxError(reason: "commas do not separate rules; write a|b for either, or quote a phrase")
        }
        guard !Self.mistakenLabels.contains(where: word.hasPrefix) else {
            throw Rule.SyntaxError(reason: "\(word) should read site:HOST or by:NAME, or be a plain word")
        }
        if word.hasPrefix("site:") {
            return try site(word.trimmingPrefix("site:"))
        }
        if word.hasPrefix("by:") {
            guard let name = String(word.trimmingPrefix("by:")).nonEmpty else {
                throw Rule.SyntaxError(reason: "by: needs a user name")
            }
            return .author(name)
        }
        if word.hasPrefix("tag:"), word != "tag:" {
            return .tag(String(word.trimmingPrefix("tag:")))
        }
        if word.hasPrefix("feed:") {
            return .feed(String(word.trimmingPrefix("feed:")))
        }
        return try threshold(in: word) ?? titleTerm(for: word)
    }

    private mutating func site(_ given: Substring) throws(Rule.SyntaxError) -> RuleTerm {
        let host = String(given.drop { $0 == "*" || $0 == "." })
        let notAHost = "site: takes a whole host, as in site:example.com, not \(given)"
        guard let address = WebAddress(host) ?? WebAddress("https://" + host) else {
            guard let first = host.first, !"/?#:".contains(first) else {
                throw Rule.SyntaxError(reason: "site: needs a host, as in site:example.com")
            }
            warnings.append(notAHost)
            return .site(host)
        }
        if address.site.contains("*") || !address.site.contains(".") {
            warnings.append(notAHost)
        } else if address.text.split(separator: "/").count > 2 {
            warnings.append("site: looks at the host alone, so this is all of \(address.site)")
        }
        return .site(address.site)
    }

    /// Parses a comparison such as `score>50`. Nil for any other word.
    private func threshold(in word: String) throws(Rule.SyntaxError) -> RuleTerm? {
        let name = word.prefix { !"<>=".contains($0) }
        let comparison = word[name.endIndex...]
        guard let sign = comparison.first, ["score", "comments", "points"].contains(name) else { return nil }
        guard let quantity = RuleTerm.Quantity(rawValue: String(name)), let side = RuleTerm.Side(rawValue: sign),
            let limit = Int(comparison.dropFirst())
        else { throw Rule.SyntaxError(reason: "\(word) should read score>N, score<N, comments>N or comments<N") }
        return .threshold(quantity, side, limit)
    }

    private mutating func titleTerm(for word: String) -> RuleTerm {
        let stem = word.dropLast()
        if word.last == "*", stem.count >= Self.shortestPrefix, !stem.contains("*") {
            return .prefix(Array(stem))
        }
        if let advice = advice(about: word) {
            warnings.append("\(word) is looked for as it stands (quote it if you mean that); \(advice)")
        }
        return .words(Array(word))
    }

    /// A hint for a word that looks like another program's search syntax.
    private func advice(about word: String) -> String? {
        if word.contains("*") {
            return "a * goes last, after three letters or more"
        }
        if word == "not" || word == "-" || word.hasPrefix("!") {
            return "to leave a word out, write -word"
        }
        if word.contains(";") || word.hasPrefix("\"") {
            return "write a|b for either, and close each quote"
        }
        if word.contains(where: { "()[]^\\".contains($0) }) || (word.hasPrefix("/") && word.hasSuffix("/")) {
            return "a rule has no brackets or patterns, but it has a|b and word*"
        }
        if word.hasPrefix("+") || word == "&" {
            return "every term must hold anyway"
        }
        if word.contains("://") || word.hasPrefix("www.") {
            return "for a story's link, write site:HOST"
        }
        let hasInnerColon = word.dropFirst().dropLast().contains(":") && !word.contains("::")
        if word.contains(where: { "<>=".contains($0) }) || (hasInnerColon && word.first?.isLetter == true) {
            return "the labels are site:, by:, tag:, feed:, score> and comments>"
        }
        if expectsAlternative, let previous = clauses.last?.alternatives.last, previous.isLabelled {
            return "each side of a | needs its own label, as in by:ada|by:kai"
        }
        return nil
    }
}

extension RuleTerm {
    fileprivate var isLabelled: Bool {
        switch self {
        case .site, .author, .tag, .feed: true
        case .words, .prefix, .threshold: false
        }
    }
}
