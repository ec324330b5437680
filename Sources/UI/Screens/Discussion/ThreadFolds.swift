import NewsbellEngine
import NewsbellModel

/// The hidden parts of a discussion: folded comments, and all replies below a depth limit.
struct ThreadFolds {
    enum State {
        case open
        /// The comment's own text stays visible.
        case repliesHidden
        case folded
    }

    private(set) var folded: Set<PostID>
    /// The greatest visible depth. Nil if there is no limit.
    private(set) var depthLimit: Int?
    /// Comments at the depth limit whose replies the user has opened.
    private var opened: Set<PostID> = []

    /// The lowercased names of authors whose comments start folded.
    var mutedAuthors: Set<String> = []
    /// The muted authors' comments that the user has unfolded.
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

    /// Shows or hides the replies of a comment at the depth limit. Folds or unfolds any other comment.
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

    /// - Parameter lineage: A comment's ancestors, followed by the comment.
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
