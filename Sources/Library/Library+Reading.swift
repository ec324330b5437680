import NewsbellModel
import NewsbellPlatform

// Articles and discussions: the cached ones, and the copies of saved and downloaded stories.

extension Library {
    package func article(at link: PageLink) async -> StoredArticle? {
        await find { try $0.article(at: link) }
    }

    package func keep(_ article: Article, for url: String) async {
        _ = await attempt { session in
            session.cache.write { try $0.write(article, for: url) }
            try session.file.write { database in
                try SaveTable(database: database).keep(article, at: url)
                try SearchIndex.queue(link: url, in: database)
            }
            session.indexSome()
        }
    }

    package func place(inArticle url: String) async -> ArticlePlace? {
        await read { database in
            try database.rows("SELECT block, lines_passed FROM article_places WHERE url = :url", ["url": url]) {
                ArticlePlace(block: $0.integer("block") ?? 0, linesPassed: $0.integer("lines_passed") ?? 0)
            }.first
        }
    }

    package func visit(to discussion: StoryID) async -> Visit? {
        await find { try $0.discussion(discussion) }
    }

    /// Returns at once; the write follows. The comments are indexed when the story is next marked read, as it is when
    /// its discussion closes.
    package func keep(_ discussion: StoredDiscussion) {
        enqueue { session in
            session.cache.write { try $0.discussions.write(discussion) }
            // A story that has since been withdrawn keeps the copy that was made before.
            guard session.file.failure == nil, !discussion.story.isWithdrawn,
                (try? session.file.read { try SaveTable(database: $0).hasSave(inDiscussion: discussion.id) }) == true
            else { return }
            try? session.keepCopies(of: discussion.story, article: nil, discussion: discussion)
        }
        record([
            .mark(
                .openedDiscussion(
                    discussion.id, at: discussion.visitedAt, newestAtFirstVisit: discussion.newestAtFirstVisit))
        ])
    }

    /// A stored discussion, or the part of one that a stored comment starts.
    package func thread(from post: StoryID) async -> Visit? {
        await find { finder in
            let whole = try finder.discussion(post)
            guard whole.story == nil else { return whole }
            guard var comment = try finder.story(post)?.story, let link = comment.discussion else { return nil }
            var part = try finder.discussion(link.id)
            guard let stored = part.comments.first(where: { $0.id == post.post }) else { return nil }
            comment.replies = stored.replies
            part.story = comment
            return part
        }
    }

    /// The saved stories whose article or discussion has yet to be copied, latest first.
    package func storiesNeedingCopies() async -> [Story] {
        await read { try SaveTable(database: $0).storiesNeedingCopies() } ?? []
    }

    /// For a saved story. Unless `isComplete`, the story stays among those that need copies. Returns whether the copies
    /// were written.
    package func keepCopies(of story: Story, article: Article?, discussion: StoredDiscussion?, isComplete: Bool) async
        -> Bool
    {
        let result = await attempt { session in
            try session.keepCopies(of: story, article: article, discussion: discussion)
            if isComplete {
                try session.file.write { try SaveTable(database: $0).noteCopied(story.id) }
            }
            session.indexSome()
            return true
        }
        return result == .success(true)
    }

    /// Returns why the download could not be stored, or nil.
    package func keepDownload(of story: Story, article: Article?, discussion: StoredDiscussion?, at time: Timestamp)
        async
        -> String?
    {
        let result = await attempt { session in
            session.cache.write { tables in
                try tables.noteDownload(of: story, at: time)
                // A web feed's entry is in `newsbell.db` already, so only other stories are cached.
                if story.source == nil { try tables.stories.write(story) }
                try article.map { try tables.write($0, for: story.url ?? "", whateverItsSize: true) }
                try discussion.map(tables.discussions.write)
            }
            try session.file.write { database in
                try ItemTable(database: database).keep(story, at: time)
                try article.map { try SaveTable(database: database).keep($0, at: story.url ?? "") }
            }
            session.indexSome()
            return session.cache.failure ?? session.file.failure
        }
        do {
            return try result.get()
        } catch {
            return error.sentence
        }
    }
}
