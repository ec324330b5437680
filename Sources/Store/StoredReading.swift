import Articles
import Discussions
import NewsModel

// Articles, and the copies of saved stories.

extension SQLiteStore: ArticleStore {
    package func visit(toArticle url: String) async -> ArticleVisit {
        await perform { contents in
            var visit = ArticleVisit()
            visit.article = try? contents.user.file.use { try CopyTables(database: $0).article(at: url) }
            visit.isSavedCopy = visit.article != nil
            visit.article = visit.article ?? contents.cache.read { try $0.article(at: url) } ?? nil
            return visit
        }
    }

    package func keep(_ article: Article, for url: String) async {
        await perform { $0.cache.write { try $0.write(article, for: url) } }
    }

    package func place(inArticle url: String) async -> ArticlePlace? {
        await perform { contents in try? contents.user.file.use { try UserTables(database: $0).place(inArticle: url) } }
    }

    package func keep(_ place: ArticlePlace, inArticle url: String) {
        enqueue { $0.write([.articlePlace(url: url, place)]) }
    }
}

extension SQLiteStore {
    /// The saved stories whose article or discussion has yet to be copied, latest first.
    package func storiesWantingCopies() async -> [Story] {
        await perform { contents in
            let ids = try? contents.user.file.use { try CopyTables(database: $0).wanted() }
            return (ids ?? []).compactMap { contents.user.data.keptStories[$0] }
        }
    }

    /// Returns whether it was written.
    package func keepCopy(of article: Article, for url: String) async -> Bool {
        await writeCopies { try $0.keep(article, for: url) }
    }

    /// Returns whether it was written.
    package func keepCopy(of discussion: StoredDiscussion) async -> Bool {
        await writeCopies { try DiscussionRows(.kept, in: $0.database).write(discussion) }
    }

    package func noteCopied(_ story: StoryID) async {
        _ = await writeCopies { try $0.stopWanting(story) }
    }

    private func writeCopies(_ body: @escaping @Sendable (CopyTables) throws -> Void) async -> Bool {
        await perform { $0.writeCopies(body) }
    }
}
