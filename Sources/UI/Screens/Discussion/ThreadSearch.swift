import NewsbellEngine
import NewsbellModel
import NewsbellText

/// The matches of a search in a discussion. A comment counts once, however many matches it has.
struct ThreadSearch {
    let sought: SearchText
    let isInStory: Bool
    /// In display order.
    let comments: [PostID]

    init(for words: String, in discussion: DiscussionSnapshot) {
        let sought = SearchText(words)
        self.sought = sought
        isInStory = sought.count(in: discussion.story?.text?.plainText ?? "") > 0
        let all = discussion.rows.compactMap(\.comment)
        comments = all.filter { sought.count(in: "\($0.author ?? "") \($0.text.plainText)") > 0 }.map(\.id)
    }

    var words: String { sought.text }
    var count: Int { comments.count + (isInStory ? 1 : 0) }

    /// - Parameter selection: The selected comment, or nil for the story.
    func progress(at selection: PostID?) -> String {
        let places: [PostID?] = (isInStory ? [nil] : []) + comments
        return SearchText.progress(at: places.firstIndex(of: selection), of: count)
    }
}

extension SearchDirection {
    /// The order in which to try the rows, wrapping around at the ends.
    func order(of rows: Range<Int>, from current: Int?) -> [Int] {
        guard let current else { return self == .backward ? rows.reversed() : Array(rows) }
        let before = Array(rows[..<current])
        let after = Array(rows[(current + 1)...])
        return switch self {
        case .forward: after + before + [current]
        case .backward: before.reversed() + after.reversed() + [current]
        case .hereOrForward: [current] + after + before
        }
    }
}
