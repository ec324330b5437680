import Text

/// An `alert` or `mute` rule. It matches a story for which all its terms hold.
package struct Rule: Equatable, Sendable {
    package struct SyntaxError: Error, Equatable {
        package let reason: String
    }

    private enum Term: Equatable, Sendable {
        case words([Character])
        case site(String)
        case author(String)
        case scoreAbove(Int)
        case commentsAbove(Int)
    }

    private let terms: [Term]

    package init(_ text: String) throws(SyntaxError) {
        guard text.contains("\"") || !text.contains(" OR ") else {
            throw SyntaxError(reason: "a rule has no OR; repeat the setting for each")
        }
        var terms: [Term] = []
        var rest = Self.folded(text.cleanedLine).replacing(" >", with: ">").replacing("> ", with: ">")[...]
        while let first = rest.first {
            if first == "\"" {
                guard let end = rest.dropFirst().firstIndex(of: "\"") else {
                    throw SyntaxError(reason: "a quote is not closed")
                }
                if let phrase = rest[..<end].dropFirst().trimmed.nonEmpty { terms.append(.words(Array(phrase))) }
                rest = rest[end...].dropFirst()
            } else {
                // `site: example.com` is as natural to type as `site:example.com`.
                let label = ["site: ", "by: "].first(where: rest.hasPrefix) ?? ""
                let token = label.dropLast() + rest.dropFirst(label.count).prefix { $0 != " " }
                terms.append(try Self.term(String(token)))
                rest = rest.dropFirst(label.count).drop { $0 != " " }
            }
            rest = rest.drop { $0 == " " }
        }
        guard !terms.isEmpty else { throw SyntaxError(reason: "a rule needs at least one term") }
        self.terms = terms
    }

    /// Whether the text holds a term that is more than words of a title.
    package static func hasLabelledTerm(_ text: String) -> Bool {
        text.lowercased().replacing(" >", with: ">").split(separator: " ").contains { token in
            ["site:", "by:", "score>", "comments>"].contains(where: token.hasPrefix)
        }
    }

    /// Whether a story can come to match as its numbers grow.
    package var hasThreshold: Bool {
        terms.contains {
            switch $0 {
            case .scoreAbove, .commentsAbove: true
            case .words, .site, .author: false
            }
        }
    }

    package func matches(_ story: Story) -> Bool {
        terms.allSatisfy { term in
            switch term {
            case .words(let words): Self.title(Array(Self.folded(story.title)), holds: words)
            case .site(let site): story.site.map { ".\($0)".hasSuffix(".\(site)") } ?? false
            case .author(let name): story.author?.lowercased() == name
            case .scoreAbove(let limit): story.score.map { $0 > limit } ?? false
            case .commentsAbove(let limit): story.comments.map { $0 > limit } ?? false
            }
        }
    }

    private static func term(_ token: String) throws(SyntaxError) -> Term {
        guard !token.contains(",") || token.last != "," && token.allSatisfy({ $0.isNumber || $0 == "," }) else {
            throw SyntaxError(reason: "commas do not separate rules; repeat the setting for each, or quote a phrase")
        }
        if token.hasPrefix("site:") {
            let host = String(token.dropFirst(5).drop { $0 == "*" || $0 == "." })
            guard let address = WebAddress(host) ?? WebAddress("https://" + host) else {
                throw SyntaxError(reason: "site: needs a host, as in site:example.com")
            }
            return .site(address.site)
        }
        if token.hasPrefix("by:") {
            guard token.count > 3 else { throw SyntaxError(reason: "by: needs a user name") }
            return .author(String(token.dropFirst(3)))
        }
        guard !["domain:", "host:", "url:", "author:", "user:", "title:"].contains(where: token.hasPrefix) else {
            throw SyntaxError(reason: "\(token) should read site:HOST or by:NAME, or be a plain word")
        }
        let name = token.prefix { !"<>=".contains($0) }
        guard name.endIndex < token.endIndex, ["score", "comments", "points"].contains(name) else {
            return .words(Array(token))
        }
        guard name != "points", token[name.endIndex] == ">", let limit = Int(token[name.endIndex...].dropFirst()) else {
            throw SyntaxError(reason: "\(token) should read score>N or comments>N")
        }
        return name == "score" ? .scoreAbove(limit) : .commentsAbove(limit)
    }

    private static func folded(_ text: String) -> String {
        String(text.lowercased().map { "“”".contains($0) ? "\"" : $0 == "’" ? "'" : $0 == "ς" ? "σ" : $0 })
    }

    /// A boundary is needed only beside a letter or digit of the term, so `.net` finds `ASP.NET`; and
    /// `+` and `#` extend a word, so `c` finds neither `C++` nor `C#`.
    private static func title(_ title: [Character], holds words: [Character]) -> Bool {
        guard let first = words.first, let last = words.last, words.count <= title.count else { return false }
        return (0...title.count - words.count).contains { start in
            let end = start + words.count
            guard title[start..<end].elementsEqual(words) else { return false }
            let joinsBefore = start > 0 && first.formsWords && title[start - 1].formsWords
            let joinsAfter =
                end < title.count && last.formsWords && (title[end].formsWords || "+#".contains(title[end]))
            return !joinsBefore && !joinsAfter
        }
    }
}

extension Character {
    /// False for Thai, Chinese, Japanese and Korean, where a word's ends cannot be told from spaces.
    fileprivate var formsWords: Bool {
        switch unicodeScalars.first?.value ?? 0 {
        case 0x0E00...0x0EFF, 0x2E80...0xD7AF, 0xF900...0xFAFF, 0x20000...0x3FFFF: false
        default: isLetter || isNumber
        }
    }
}

extension [Rule] {
    package func match(_ story: Story) -> Bool { contains { $0.matches(story) } }
}
