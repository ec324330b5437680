import NewsbellModel

/// Finds a story and what belongs to it, among the saves, the library's items and the cache.
struct StoryFinder {
    let database: Database
    let cache: Cache

    private var saves: SaveTable { SaveTable(database: database) }
    private var items: ItemTable { ItemTable(database: database) }

    /// The freshest copy, or with `preferringSave` the saved one. A save gets the current points and comment count.
    func story(_ id: StoryID, preferringSave: Bool = false) throws -> StoredStory? {
        let kept = try (preferringSave ? saves.story(id) : nil) ?? items.story(id) ?? saves.story(id)
        guard kept?.source == nil, let cached = cache.read({ try $0.stories.story(id) }) else {
            return kept.map { StoredStory(story: $0, validator: nil) }
        }
        // A withdrawn story comes without its title.
        guard var story = kept, preferringSave || cached.story.isWithdrawn else { return cached }
        story.removal = cached.story.removal
        story.score = cached.story.score ?? story.score
        story.comments = cached.story.comments ?? story.comments
        return StoredStory(story: story, validator: nil)
    }

    /// A saved story's text stays as it was when saved.
    func text(of id: StoryID) throws -> Markup? {
        try saves.text(of: id) ?? cache.read { try $0.stories.text(of: id) } ?? items.text(of: id)
    }

    func withText(_ story: Story) throws -> Story {
        guard story.body == .inStore else { return story }
        var story = story
        story.text = try text(of: story.id)
        return story
    }

    func article(at link: PageLink) throws -> StoredArticle? {
        let own: Article? =
            switch link.origin {
            case .story(let id): try saves.article(of: id)
            case .user, .page: try saves.article(at: link.storedURL)
            }
        if let own { return StoredArticle(article: own, isSavedCopy: true) }
        let other = try cache.read { try $0.article(at: link.storedURL) } ?? saves.article(at: link.storedURL)
        return other.map { StoredArticle(article: $0, isSavedCopy: false) }
    }

    func discussion(_ id: StoryID) throws -> Visit {
        var visit = Visit()
        cache.read { try $0.discussions.addContent(of: id, to: &visit) }
        try saves.discussions.addContent(of: id, to: &visit)
        try database.forEachRow("SELECT newest_seen, place FROM discussion_places WHERE story = :id", ["id": id]) {
            row in
            visit.newestAtFirstVisit = row.integer("newest_seen")
            visit.place = row.text("place").flatMap(PlaceRecord.init(json:))?.place
        }
        return visit
    }
}

package struct StoredArticle: Sendable {
    package let article: Article
    /// The article was copied when its story was saved, and is not to be fetched again unasked.
    package let isSavedCopy: Bool
}
