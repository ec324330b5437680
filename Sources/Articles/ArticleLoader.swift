import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// The loading state of an article.
package struct ArticleState: Sendable {
    package var article: Article?
    /// If `article` is set too, the article is a stored copy.
    package var failure: ArticleFailure?
    package var isStoredCopy: Bool = false

    package init(article: Article? = nil, failure: ArticleFailure? = nil) {
        self.article = article
        self.failure = failure
    }
}

/// Loads an article from a stored copy or from its site.
package struct ArticleLoader: Sendable {
    /// A copy younger than this is shown without a fetch.
    private static let freshness: Seconds = 15 * .minute

    private let fetcher: ArticleFetcher
    private let library: Library
    private let clock: any TimeSource

    package init(fetcher: ArticleFetcher, library: Library, clock: any TimeSource) {
        self.fetcher = fetcher
        self.library = library
        self.clock = clock
    }

    /// Loads an article for a screen. A stored copy is delivered at once, and the page is fetched unless that copy is
    /// fresh or saved. Runs until `refreshes` ends.
    package func run(_ link: PageLink, refreshes: AsyncStream<Void>, deliver: (ArticleState) -> Void) async {
        let stored = await library.article(at: link)
        var state = ArticleState(article: stored?.article)

        let isYoung = stored.map { clock.now.isRecent($0.article.fetchedAt, within: Self.freshness) } ?? false
        state.isStoredCopy = stored != nil && !isYoung
        if state.article != nil {
            deliver(state)
        }
        if !isYoung && stored?.isSavedCopy != true {
            await fetch(link, into: &state, deliver: deliver)
        }
        for await _ in refreshes {
            await fetch(link, into: &state, deliver: deliver)
        }
    }

    /// Loads an article for a command. Fetches the page, and falls back on a stored copy.
    package func latest(_ link: PageLink) async -> ArticleState {
        var state = ArticleState()
        await fetch(link, into: &state) { _ in }
        if state.article == nil {
            state.article = await library.article(at: link)?.article
            state.isStoredCopy = state.article != nil
        }
        return state
    }

    /// The copy is stored only for a link that has none, so that a save can keep a page that is gone.
    package func archived(_ link: PageLink) async -> ArticleState {
        switch await fetcher.archivedArticle(at: link.url) {
        case .success(let article):
            if await library.article(at: link) == nil { await library.keep(article, for: link.storedURL) }
            return ArticleState(article: article)
        case .failure(let failure):
            return ArticleState(failure: failure)
        }
    }

    private func fetch(_ link: PageLink, into state: inout ArticleState, deliver: (ArticleState) -> Void) async {
        switch await fetcher.article(at: link) {
        case .success(let article):
            state.article = article
            state.failure = nil
            state.isStoredCopy = false
            deliver(state)
            await library.keep(article, for: link.storedURL)
        case .failure(let failure):
            guard !Task.isCancelled else { return }
            state.failure = failure
            state.isStoredCopy = state.article != nil
            deliver(state)
        }
    }
}
