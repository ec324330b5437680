import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellWidgets

/// Narrows a discussion to the comments that match a rule, with their replies.
struct ThreadFilter {
    /// The comments' words, ready to be matched. A class, so that a background load can fill it while the user types.
    private final class Index: Sendable {
        private let entries: Locked<[PostID: (text: Markup, words: CommentWords)]> = Locked([:])

        @discardableResult
        func words(of comment: Comment) -> CommentWords {
            if let known = entries.withLock({ $0[comment.id] }), known.text == comment.text { return known.words }
            let words = CommentWords(comment)
            entries.withLock { $0[comment.id] = (comment.text, words) }
            return words
        }
    }

    var field: ListFilter = ListFilter()
    let indexing: Load<Void>
    private(set) var matchCount: Int = 0
    private let index: Index

    init(for rows: [CommentRow]) {
        let index = Index()
        self.index = index
        indexing = Load(result: { rows.compactMap(\.comment).forEach { index.words(of: $0) } })
    }

    /// A matching reply stands at the top level if what it replies to is left out.
    mutating func narrowing(_ rows: [CommentRow]) -> [CommentRow] {
        guard let rule = field.rule else { return rows }
        let matches = rows.map { row in row.comment.map { rule.matches(index.words(of: $0)) } ?? false }
        matchCount = matches.count { $0 }
        var shown: [CommentRow] = []
        var rest = rows.indices[...]
        while let start = rest.first(where: { matches[$0] }) {
            let branch = rows[start...].prefix(rows[start].descendants + 1)
            shown += branch.map { $0.raised(by: rows[start].depth) }
            rest = branch.endIndex..<rows.count
        }
        return shown
    }
}
