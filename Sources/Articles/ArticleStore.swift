import NewsbellModel

/// Keeps articles for the next visit, which may be offline. They go by the address that was asked for.
package protocol ArticleStore: Sendable {
    func visit(toArticle url: String) async -> ArticleVisit
    func keep(_ article: Article, for url: String) async
}

/// What earlier visits have left.
package struct ArticleVisit: Sendable {
    package var article: Article?
    /// The article is the copy that was made when its story was saved.
    package var isSavedCopy: Bool = false

    package init() {}
}
