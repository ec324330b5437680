import HackerNews
import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// Turns a comment into a row. The service names only the parent, so finding the story takes one request per level.
struct CommentLineage: Sendable {
    private struct Ancestor {
        let parent: Int?
        /// A story's title, or the start of a comment.
        let line: String
    }

    private static let deepest: Int = 1000

    let api: FirebaseAPI
    private let ancestors: RecentValues<Int, Ancestor> = RecentValues(capacity: 500)

    func row(of comment: HackerNewsItem) async throws(HTTPError) -> Story {
        var row = Story(comment)
        var next = comment.parent
        var passed: Set<Int> = [comment.id]
        while let id = next, passed.insert(id).inserted, passed.count <= Self.deepest {
            guard let ancestor = try await ancestor(id) else { break }
            row.answers = row.answers ?? ancestor.line
            row.discussion = DiscussionLink(hackerNewsComment: comment.id, in: id)
            if ancestor.parent == nil {
                row.title = ancestor.line
            }
            next = ancestor.parent
        }
        return row
    }

    private func ancestor(_ id: Int) async throws(HTTPError) -> Ancestor? {
        if let known = ancestors[id] { return known }
        guard let item = try await api.item(id, unless: nil, priority: .normal).value ?? nil else { return nil }
        let story = Story(item)
        let start = item.parent == nil ? nil : story.text?.firstLine.limited(to: 200).nonEmpty
        let ancestor = Ancestor(parent: item.parent, line: start ?? story.title)
        ancestors.keep(ancestor, for: id)
        return ancestor
    }
}
