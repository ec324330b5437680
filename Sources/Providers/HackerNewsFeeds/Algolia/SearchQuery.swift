import HackerNews
import NewsbellModel
import NewsbellText

/// A search, parsed into plain words and `by:`, `site:` and `score>` terms.
struct SearchQuery {
    private(set) var words: [String] = []
    private(set) var author: String?
    private(set) var site: String?
    private(set) var scoreToBeat: Int?

    init(_ text: String) {
        var isQuoted = false
        for word in text.split(separator: " ").map(String.init) {
            if isQuoted || !readTerm(word) {
                words.append(word)
            }
            if !word.count(where: { $0 == "\"" }).isMultiple(of: 2) {
                isQuoted.toggle()
            }
        }
    }

    /// The text to send. The site is added as a word, because Algolia has no site filter but does search links.
    var text: String { (words + [site].compactMap { $0 }).joined(separator: " ") }

    /// True if Algolia may return hits that `admits` rejects.
    var needsLocalFilter: Bool { site != nil || scoreToBeat != nil }

    func admits(_ story: Story) -> Bool {
        if let site, story.site?.isWithin(domain: site) != true { return false }
        guard let scoreToBeat else { return true }
        return story.score ?? 0 > scoreToBeat
    }

    /// Returns true if the word is a term. A term without a value is still being typed, and has no effect.
    private mutating func readTerm(_ word: String) -> Bool {
        func value(after label: String) -> String? {
            word.lowercased().hasPrefix(label) ? String(word.dropFirst(label.count)) : nil
        }
        if let name = value(after: "by:"), name.isEmpty || HackerNewsUser.isPossibleName(name) {
            author = name.nonEmpty
        } else if let host = value(after: "site:") {
            site = (WebAddress(host) ?? WebAddress("https://" + host))?.site
        } else if let digits = value(after: "score>="), digits.isEmpty || UInt32(digits) != nil {
            scoreToBeat = Int(digits).map { $0 - 1 }
        } else if let digits = value(after: "score>"), digits.isEmpty || UInt32(digits) != nil {
            scoreToBeat = Int(digits)
        } else {
            return false
        }
        return true
    }
}
