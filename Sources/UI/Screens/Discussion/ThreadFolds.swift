import NewsbellEngine
import NewsbellModel

/// What is hidden in a discussion: single comments that were folded, and all replies below a chosen depth.
struct ThreadFolds {
    enum State {
        case open
        /// The comment's own text shows.
        case repliesHidden
        case folded
    }

    private(set) var folded: Set<PostID>
    /// The deepest comments that show. Nil while all do.
    private(set) var depthLimit: Int?
    /// Comments at the limit whose replies show all the same.
    private var opened: Set<PostID> = []

    /// In lower case. Their comments start folded.
    var mutedAuthors: Set<String> = []
    /// The comments of those that the user has unfolded.
    private var unmuted: Set<PostID> = []

    init(folded: Set<PostID> = []) {
        self.folded = folded
    }

    func state(of row: CommentRow) -> State {
        if folded.contains(row.id) || isMuted(row) { return .folded }
        return hasRepliesPastLimit(row) && !opened.contains(row.id) ? .repliesHidden : .open
    }

    func isMuted(_ row: CommentRow) -> Bool {
        guard !mutedAuthors.isEmpty, !unmuted.contains(row.id), let author = row.comment?.author else { return false }
        return mutedAuthors.contains(author.lowercased())
    }

    /// At the limit, it shows or hides the replies. Elsewhere it folds or unfolds the comment.
    mutating func toggle(_ row: CommentRow) {
        if isMuted(row) {
            unmuted.insert(row.id)
            folded.remove(row.id)
        } else if hasRepliesPastLimit(row), !folded.contains(row.id) {
            opened.formSymmetricDifference([row.id])
        } else {
            folded.formSymmetricDifference([row.id])
        }
    }

    /// - Parameter lineage: A comment, after all that it is a reply to.
    mutating func reveal(_ lineage: [PostID]) {
        folded.subtract(lineage)
        unmuted.formUnion(lineage)
        opened.formUnion(lineage.dropLast())
    }

    mutating func toggleOverview() {
        setDepthLimit(depthLimit == 0 ? nil : 0)
    }

    mutating func showOneLevelFewer(of rows: [CommentRow]) {
        let deepestShown = min(depthLimit ?? .max, rows.greatestDepth)
        setDepthLimit(max(0, deepestShown - 1))
    }

    mutating func showOneLevelMore(of rows: [CommentRow]) {
        guard let depthLimit else { return }
        setDepthLimit(depthLimit + 1 < rows.greatestDepth ? depthLimit + 1 : nil)
    }

    private func hasRepliesPastLimit(_ row: CommentRow) -> Bool {
        row.depth == depthLimit && row.descendants > 0
    }

    private mutating func setDepthLimit(_ limit: Int?) {
        depthLimit = limit
        opened = []
    }
}

extension [CommentRow] {
    fileprivate var greatestDepth: Int { map(\.depth).max() ?? 0 }
}
