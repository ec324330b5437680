import NewsbellModel
import NewsbellText
import NewsbellWidgets

/// The matches of a search within an article, and the current match.
struct ArticleSearch {
    struct Match {
        let block: Int
        /// The number of earlier matches in the same block.
        let ordinal: Int
    }

    private let sought: SearchText
    let matches: [Match]
    private var current: Int?

    init(for words: String, in document: Document) {
        let sought = SearchText(words)
        self.sought = sought
        matches = document.blocks.enumerated().flatMap { index, block in
            let texts = block.allRuns.filter { $0.style != .linkNumber }
            return (0..<sought.count(in: texts.text)).map { Match(block: index, ordinal: $0) }
        }
    }

    var words: String { sought.text }
    var progress: String { SearchText.progress(at: current, of: matches.count) }

    /// Moves to the adjacent match, wrapping around at the ends. The first call starts from `block`.
    mutating func advance(_ direction: SearchDirection, fromBlock block: Int) -> Match? {
        guard !matches.isEmpty else { return nil }
        let step = direction == .backward ? matches.count - 1 : 1
        let next = current.map { ($0 + step) % matches.count } ?? matches.firstIndex { $0.block >= block } ?? 0
        current = next
        return matches[next]
    }

    /// Returns the index of the match's line within its block. A match that spans two lines gives a nearby line.
    func line(of match: Match, in lines: [Line]) -> Int {
        var passed = 0
        let index = lines.firstIndex { line in
            passed += sought.count(in: line.text)
            return passed > match.ordinal
        }
        let firstWord = SearchText(String(words.prefix { $0 != " " }))
        return index ?? lines.lastIndex { firstWord.count(in: $0.text) > 0 } ?? 0
    }
}
