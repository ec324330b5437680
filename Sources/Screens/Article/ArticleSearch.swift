import NewsModel
import TerminalUI
import Text

/// The places in an article that hold some words, and which of them the user is at.
struct ArticleSearch {
    struct Match {
        let block: Int
        /// How many matches come before it in its block.
        let ordinal: Int
    }

    /// As they were typed. Their case does not count.
    let words: String
    let matches: [Match]
    private var current: Int?

    init(for words: String, in document: Document) {
        self.words = words
        let lowercased = words.lowercased()
        matches = document.blocks.enumerated().flatMap { index, block in
            let texts = block.allRuns.filter { $0.style != .linkNumber }
            return (0..<texts.text.occurrences(of: lowercased)).map { Match(block: index, ordinal: $0) }
        }
    }

    /// Such as `3 of 12`.
    var progress: String {
        current.map { "\($0 + 1) of \(matches.count)" } ?? matches.count.counting("match", plural: "matches")
    }

    /// It goes round at the ends. The first step starts from the block at the top of the screen.
    mutating func advance(_ direction: SearchDirection, fromBlock block: Int) -> Match? {
        guard !matches.isEmpty else { return nil }
        let step = direction == .backward ? matches.count - 1 : 1
        let next = current.map { ($0 + step) % matches.count } ?? matches.firstIndex { $0.block >= block } ?? 0
        current = next
        return matches[next]
    }

    /// Which of its block's lines holds a match. For one that is broken over two lines, it is a line nearby.
    func line(of match: Match, in lines: [Line]) -> Int {
        let lowercased = words.lowercased()
        var passed = 0
        let index = lines.firstIndex { line in
            passed += line.text.occurrences(of: lowercased)
            return passed > match.ordinal
        }
        let firstWord = String(lowercased.prefix { $0 != " " })
        return index ?? lines.lastIndex { $0.text.lowercased().contains(firstWord) } ?? 0
    }
}

extension String {
    fileprivate func occurrences(of lowercasedWords: String) -> Int {
        lowercased().utf8.ranges(of: lowercasedWords.utf8).count
    }
}
