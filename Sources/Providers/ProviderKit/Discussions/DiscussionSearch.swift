import NewsbellModel
import NewsbellText

/// One place where a link is discussed.
package struct FoundDiscussion: Equatable, Sendable {
    package let url: String
    /// Nil for a site that newsbell cannot show, such as a blog's own comments.
    package var id: StoryID?
    /// Nil if only the address is known.
    package var story: Story?

    fileprivate init(url: String, id: StoryID?) {
        self.url = url
        self.id = id
    }

    fileprivate init?(_ story: Story) {
        guard let link = story.discussion, !story.isWithdrawn else { return nil }
        self.init(url: link.url, id: link.id)
        self.story = story.isComment ? nil : story
    }

    package var host: String? { WebAddress(url)?.site }

    fileprivate var liveliness: (Int, Int, Int) { (story?.comments ?? -1, story?.score ?? 0, story?.time ?? 0) }
}

/// Every discussion of a story's link, as far as the sites have answered.
package struct DiscussionSearch: Sendable {
    /// Most comments first.
    package private(set) var found: [FoundDiscussion] = []
    /// Each failure, with the name of its site.
    package private(set) var failures: [(site: String, failure: Failure)] = []
    package fileprivate(set) var isFinished: Bool = false

    /// Starts with what the story itself names, which needs no request.
    package init(of story: Story, catalog: FeedCatalog) {
        let ownComments = story.commentsURL.map { FoundDiscussion(url: $0, id: catalog.post(atAddress: $0)?.id) }
        add([ownComments, FoundDiscussion(story)].compactMap { $0 })
    }

    /// A site's answer is fresher than the story's own numbers, so it replaces them.
    private mutating func add(_ discussions: [FoundDiscussion]) {
        for discussion in discussions {
            found.removeAll { $0.id != nil && $0.id == discussion.id }
            found.append(discussion)
        }
        found.sort { $0.liveliness > $1.liveliness }
    }

    fileprivate mutating func take(_ answer: Result<[Story], Failure>, from site: String) {
        switch answer {
        case .success(let stories): add(stories.compactMap(FoundDiscussion.init))
        case .failure(let failure): failures.append((site, failure))
        }
    }
}

extension ServiceDirectory {
    /// Asks all sites at once. `onProgress` is called after each answer, so that a slow site hides no other.
    package func discussions(
        of story: Story, onProgress: (DiscussionSearch) -> Void = { _ in }
    ) async -> DiscussionSearch {
        var search = DiscussionSearch(of: story, catalog: catalog)
        await withTaskGroup(of: (ServiceID, Result<[Story], Failure>).self) { group in
            guard let link = story.url, WebAddress(link) != nil else { return }
            for finder in finders {
                group.addTask { (finder.site, await finder.stories(withLink: link)) }
            }
            for await (site, answer) in group {
                search.take(answer, from: catalog.site(of: site)?.title ?? site.name)
                onProgress(search)
            }
        }
        search.isFinished = true
        return search
    }
}

extension [Story] {
    /// The stories whose link is this one, with or without its secrets. A site's own search also returns other pages.
    package func having(link url: String) -> [Story] {
        let identities = [url, url.withoutSecrets].compactMap { WebAddress($0)?.identity }
        return filter { $0.url.flatMap(WebAddress.init).map { identities.contains($0.identity) } == true }
    }
}
