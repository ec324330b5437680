import Discussions
import NewsModel
import Text

/// The places in a discussion that hold some words. A comment counts once, however often it holds them.
struct ThreadSearch {
    /// As they were typed. Their case does not count.
    let words: String
    let isInStory: Bool
    /// In display order.
    let comments: [Int]

    init(for words: String, in discussion: DiscussionSnapshot) {
        self.words = words
        let lowercased = words.lowercased()
        isInStory = discussion.story?.text?.plainText.lowercased().contains(lowercased) ?? false
        comments = discussion.rows.filter { $0.comment?.holds(lowercased) ?? false }.map(\.id)
    }

    var count: Int { comments.count + (isInStory ? 1 : 0) }

    /// Such as `3 of 12`.
    /// - Parameter selection: The selected comment, or nil for the story.
    func progress(at selection: Int?) -> String {
        let places: [Int?] = (isInStory ? [nil] : []) + comments
        guard let index = places.firstIndex(of: selection) else { return count.counting("match", plural: "matches") }
        return "\(index + 1) of \(count)"
    }
}

extension Comment {
    fileprivate func holds(_ words: String) -> Bool {
        "\(author ?? "") \(text.plainText)".lowercased().contains(words)
    }
}
