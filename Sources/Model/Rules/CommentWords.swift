import NewsbellText

/// What a rule is matched against in a discussion. Making it parses the comment, and matching it is quick.
package struct CommentWords: Sendable {
    let text: String
    let author: String?
    /// The sites that the comment links to.
    let sites: [String]
    let votes: Int?
    let replyCount: Int

    package init(_ comment: Comment) {
        let document = comment.text.document
        text = document.plainText.foldedForRules
        author = comment.author?.lowercased()
        sites = document.links.compactMap { WebAddress($0)?.site }
        votes = comment.votes
        replyCount = comment.replies.count
    }
}
