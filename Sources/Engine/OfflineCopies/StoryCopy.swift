import NewsbellArticles
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// A story's article and discussion, as far as they could be fetched.
package struct StoryCopy: Sendable {
    package var article: Article?
    package var discussion: StoredDiscussion?
    package var articleFailure: ArticleFailure?
    /// May be set together with a discussion that lacks some comments.
    package var discussionFailure: Failure?

    /// True if a retry might fetch more.
    package var isWorthRetrying: Bool {
        switch articleFailure {
        case .unreachable, .needsPDFReader: true
        default: discussionFailure?.isOutage == true
        }
    }
}

/// Fetches the content needed to read a story offline, without recording a visit.
package struct StoryCopier: Sendable {
    private let services: ServiceDirectory
    private let fetcher: ArticleFetcher

    package init(services: ServiceDirectory, fetcher: ArticleFetcher) {
        self.services = services
        self.fetcher = fetcher
    }

    var library: Library { services.context.library }
    var clock: any TimeSource { services.context.clock }

    package func copy(of story: Story) async -> StoryCopy {
        async let fetchedArticle = article(of: story)
        var copy = await copyOfDiscussion(of: story)
        switch await fetchedArticle {
        case .success(let article): copy.article = article
        case .failure(let failure): copy.articleFailure = failure
        case nil: break
        }
        return copy
    }

    /// Nil for a story that has no link, or already includes its whole text.
    private func article(of story: Story) async -> Result<Article, ArticleFailure>? {
        let text = story.body == .inStore ? await library.text(of: story.id) : story.text
        guard let link = story.pageLink, OwnText(text, of: story)?.isWhole != true else { return nil }
        if let known = await library.article(at: link)?.article {
            return .success(known)
        }
        return await fetcher.article(at: link)
    }

    private func copyOfDiscussion(of story: Story) async -> StoryCopy {
        var copy = StoryCopy()
        guard let id = story.discussion?.id, let discussions = services.discussions(of: id.service) else { return copy }
        let collector = DiscussionCollector(earlier: await library.visit(to: id))
        let snapshot = await DiscussionViewModel.loadOnce(id, from: discussions, store: collector, clock: clock)
        guard let snapshot else {
            copy.discussionFailure = .unreachable("cancelled")
            return copy
        }
        copy.discussionFailure = snapshot.failure ?? snapshot.commentFailures.first { $0 != .notPublishedYet }
        copy.discussion = snapshot.failure?.isOutage == true ? nil : collector.discussion.current
        return copy
    }
}

/// Stands in for the library, so that copying a discussion does not record a visit.
private struct DiscussionCollector: DiscussionStore {
    let earlier: Visit?
    let discussion: Locked<StoredDiscussion?> = Locked(nil)

    func visit(to discussion: StoryID) async -> Visit? { earlier }

    func keep(_ stored: StoredDiscussion) {
        discussion.withLock { $0 = stored }
    }
}
