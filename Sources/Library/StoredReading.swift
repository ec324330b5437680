import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform

// Articles, and the copies of saved and downloaded stories.

extension SQLiteStore: ArticleStore {
    package func visit(toArticle url: String) async -> ArticleVisit {
        await perform { $0.visit(toArticle: url) }
    }

    package func keep(_ article: Article, for url: String) async {
        await perform { contents in
            contents.cache.write { try $0.write(article, for: url) }
            contents.memory.note(article, at: url)
        }
    }

    package func place(inArticle url: String) async -> ArticlePlace? {
        await perform { contents in try? contents.user.file.use { try UserTables(database: $0).place(inArticle: url) } }
    }

    package func keep(_ place: ArticlePlace, inArticle url: String) {
        enqueue { $0.write([.articlePlace(url: url, place)]) }
    }
}

extension StoreContents {
    /// Copies what the cache has of a saved story. Without a network, there may be no other copy to make for days.
    func keepCachedTexts(of id: StoryID) {
        guard let story = user.data.keptStories[id] else { return }
        if let url = story.pageLink?.url, let article = cache.read({ try $0.article(at: url) }) ?? nil {
            writeCopies { try $0.keep(article, for: url) }
        }
        if let link = story.discussion, let discussion = StoredDiscussion(id: link.id, stored: content(of: link.id)) {
            writeCopies { try DiscussionRows(.kept, in: $0.database).write(discussion) }
        }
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

    /// For a saved story. Returns whether it was written.
    package func keepCopies(article: Article?, discussion: StoredDiscussion?, of story: Story) async -> Bool {
        await perform { contents in
            let url = story.url ?? ""
            article.map { contents.memory.note($0, at: url) }
            discussion.map(contents.memory.note)
            return contents.writeCopies { tables in
                try article.map { try tables.keep($0, for: url) }
                try discussion.map(DiscussionRows(.kept, in: tables.database).write)
            }
        }
    }

    package func noteCopied(_ story: StoryID) async {
        _ = await perform { $0.writeCopies { try $0.stopWanting(story) } }
    }

    /// Returns why it could not be written, or nil.
    package func keepDownload(of story: Story, article: Article?, discussion: StoredDiscussion?, at time: Timestamp)
        async
        -> String?
    {
        await perform { contents in
            contents.cache.write { tables in
                try tables.noteDownload(of: story, at: time)
                try tables.stories.write(story)
                try article.map { try tables.write($0, for: story.url ?? "", whateverItsSize: true) }
                try discussion.map(tables.discussions.write)
            }
            contents.memory.add(downloaded: story, at: time)
            return contents.cache.failure
        }
    }

    /// A stored discussion, or the part of one that a stored comment starts.
    package func thread(from item: Int, among ids: [StoryID]) async -> Visit? {
        await perform { contents in
            let whole = contents.content(of: item)
            guard whole.story == nil else { return whole }
            guard var comment = ids.lazy.compactMap(contents.story).first, let link = comment.discussion else {
                return nil
            }
            var part = contents.content(of: link.id)
            guard let stored = part.comments.first(where: { $0.id == item }) else { return nil }
            comment.replies = stored.replies
            part.story = comment
            return part
        }
    }

    /// When a feed's stored list last changed. Nil if there is none.
    package func listTime(of feed: Feed) async -> Timestamp? {
        await perform { $0.cache.read { try $0.listTime(of: feed.name) } ?? nil }
    }

    package func storingTime(of story: StoryID) async -> Timestamp? {
        await perform { $0.cache.read { try $0.stories.storingTime(of: story) } ?? nil }
    }
}
