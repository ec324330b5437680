import NewsbellMarkup

/// A row of page numbers, or a link that says only "next". A bar is known by having no other words.
struct PagerBar {
    static let pageWords: Set<String> = ["page", "pages", "paged", "pg", "seite", "seiten", "página", "pagina"]
    static let nextWords: Set<String> = [
        "next", "weiter", "nächste", "suivant", "suivante", "siguiente", "successiva", "volgende", "次へ", "下一页",
    ]
    private static let otherWords: Set<String> = ["previous", "prev", "first", "last", "of", "zurück", "von", "all"]
    private static let mostWords: Int = 60
    /// Elements that are only ever a part of a bar.
    private static let partNames: Set<String> = ["a", "li", "td", "th", "tr", "tbody", "thead"]

    let element: Element
    /// A bar under teasers turns the pages of their list, not of the article.
    let followsTeaser: Bool
    private var words: [String] = []
    private var hasLink: Bool

    static func all(in page: Element) -> [PagerBar] {
        var search = Search()
        _ = search.read(page, isInLink: false)
        return search.found
    }

    /// In lower case. A dot inside a word stays, so that version 1.2 is not taken for two pages.
    static func words(in text: String) -> [String] {
        guard text.lengthWithoutSpaces > 0 else { return [] }
        let words = text.lowercased().unicodeScalars.split { scalar in
            // Looking up a scalar's properties is slow, and this runs on most of a page's short texts.
            guard scalar.isASCII else { return !scalar.properties.isAlphabetic }
            return !("a"..."z").contains(scalar) && !("0"..."9").contains(scalar) && scalar != "."
        }
        return words.map { $0.last == "." ? $0.prefix { $0 != "." } : $0 }.filter { !$0.isEmpty }.map(String.init)
    }

    var namesPages: Bool { words.contains(where: Self.pageWords.contains) }

    var countsPages: Bool { namesPages && numbers.count > 1 }

    /// The link whose number follows that of the current page, which is marked, or has no link.
    var linkToNextNumber: Element? {
        func number(in element: Element) -> Int? {
            Self.words(in: element.text).last.flatMap { Int16($0) }.map(Int.init)
        }
        let links = element.descendants(where: \.leadsAway).prefix(Self.mostWords)
        let marked = element.firstDescendant { element in
            element["aria-current"] != nil || element.labelWords.contains { $0 == "current" || $0 == "active" }
        }
        let linked = links.compactMap(number)
        guard let current = marked.flatMap(number) ?? numbers.first(where: { !linked.contains($0) }) else { return nil }
        return links.first { number(in: $0) == current + 1 }
    }

    private var numbers: [Int] { words.compactMap { Int16($0) }.map(Int.init) }

    private var isComplete: Bool {
        guard hasLink, !Self.partNames.contains(element.name) else { return false }
        let numbers = numbers
        let countsUp = numbers.contains(1) && zip(numbers, numbers.dropFirst()).contains { $0 + 1 == $1 }
        // A sentence may link to "the next page" in passing.
        let leadsOn = element.isBlock && words.contains(where: Self.nextWords.contains)
        return countsUp || leadsOn || countsPages
    }

    private static func isPagerWord(_ word: String) -> Bool {
        Int16(word) != nil || pageWords.contains(word) || nextWords.contains(word) || otherWords.contains(word)
    }

    /// Reads a page once, from its leaves up.
    private struct Search {
        var found: [PagerBar] = []
        private var isLastHeadingTeaser: Bool = false

        /// Nil if the element has other words than a pager's, in which case the largest bars inside it are noted.
        mutating func read(_ element: Element, isInLink: Bool) -> PagerBar? {
            if element.headingLevel != nil {
                let isLinked = isInLink || element.child("a")?["href"]?.contains("#") == false
                isLastHeadingTeaser = isLinked && element.name != "h1" && element.textLength > 20
                return nil
            }
            guard !["pre", "code", "sup", "math"].contains(element.name) else { return nil }
            var bar = PagerBar(element: element, followsTeaser: isLastHeadingTeaser, hasLink: element.leadsAway)
            guard !element.isNonText else { return bar }

            let isInLink = isInLink || bar.hasLink
            // A table of linked numbers is data.
            var isPure = element.name != "table"
            var parts: [PagerBar] = []
            for node in element.nodes {
                switch node {
                case .text(let text) where isPure:
                    let words = text.lengthWithoutSpaces < 40 ? PagerBar.words(in: text) : nil
                    isPure = words?.allSatisfy(PagerBar.isPagerWord) == true
                    bar.words += words ?? []
                case .text: break
                case .element(let child):
                    guard let part = read(child, isInLink: isInLink) else {
                        isPure = false
                        continue
                    }
                    parts.append(part)
                    bar.words += part.words
                    bar.hasLink = bar.hasLink || part.hasLink
                }
            }
            if isPure, bar.words.count <= PagerBar.mostWords { return bar }
            found += parts.filter(\.isComplete)
            return nil
        }
    }
}
