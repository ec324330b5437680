import NewsbellText

/// How a link's address follows from the current one.
enum PageStep {
    /// The address says that it is the next page, as `/pears/2/` and `?page=3` do.
    case nextPage
    /// A number has gone up by one, which may count pages, but also posts.
    case nextNumber
    case other

    /// Words before a number that counts something other than an article's pages.
    private static let otherCounters: Set<String> = [
        "chapter", "chap", "ch", "section", "lesson", "part", "episode", "comment", "comments", "cpage",
    ]
    private static let fileWords: Set<String> = ["html", "htm", "php", "index"]

    /// Nil if the link cannot be to the same article.
    init?(from current: WebAddress, to next: WebAddress) {
        let before = Self.words(in: current)
        let after = Self.words(in: next)
        guard current.site == next.site, before != after else { return nil }
        let start = zip(before, after).prefix { $0 == $1 }.count
        let end = zip(before[start...].reversed(), after[start...].reversed()).prefix { $0 == $1 }.count
        let old = before[start...].dropLast(end)
        let new = after[start...].dropLast(end)
        let lead = after.prefix(new.endIndex).dropLast().suffix(2)
        let namesPage = lead.last.map(PagerBar.pageWords.contains) == true
        guard !lead.suffix(namesPage ? 2 : 1).contains(where: Self.otherCounters.contains) else { return nil }

        // The first page usually has no number.
        let oldNumber = old.isEmpty ? 1 : Int16(old.joined(separator: " "))
        guard let oldNumber, let number = new.last.flatMap({ Int($0) }), number == Int(oldNumber) + 1, new.count <= 2
        else {
            self = .other
            return
        }
        // A number under a title, as in `/late-pears/2/`, counts pages. One under `/posts/` does not.
        let folders = next.path.split(separator: "/").suffix(2)
        let isUnderTitle = folders.last == "\(number)" && (old.isEmpty || folders.first?.contains("-") == true)
        let isNewParameter = old.isEmpty && current.path == next.path
        self = namesPage || isUnderTitle || isNewParameter ? .nextPage : .nextNumber
    }

    /// The runs of letters and of digits in the path and the query.
    private static func words(in address: WebAddress) -> [String] {
        let query = address.text.prefix { $0 != "#" }.drop { $0 != "?" }
        var words: [String] = []
        for part in (address.path + query).lowercased().split(whereSeparator: { !$0.isLetter && !$0.isNumber }) {
            let digits = part.reversed().prefix(while: \.isNumber).count
            words += [String(part.dropLast(digits)), String(part.suffix(digits))]
        }
        return words.filter { !$0.isEmpty && !fileWords.contains($0) }
    }
}
