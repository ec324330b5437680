import NewsbellModel
import NewsbellPlatform

/// All that is known of an article at one moment.
package struct ArticleState: Sendable {
    package var article: Article?
    /// With an article too, that is a stored copy.
    package var failure: ArticleFailure?
    package var isStoredCopy: Bool = false

    package init(article: Article? = nil, failure: ArticleFailure? = nil) {
        self.article = article
        self.failure = failure
    }
}

/// Gives an article from the store or from its site.
package struct ArticleLoader: Sendable {
    /// A copy this young is shown without asking the site.
    private static let freshness: Seconds = 15 * .minute

    private let fetcher: ArticleFetcher
    private let store: any ArticleStore
    private let clock: any TimeSource

    package init(fetcher: ArticleFetcher, store: any ArticleStore, clock: any TimeSource) {
        self.fetcher = fetcher
        self.store = store
        self.clock = clock
    }

    /// For a screen. A stored copy is shown at once, and the site is asked unless that copy is young or was saved.
    /// It runs until `refreshes` ends.
    package func run(_ link: PageLink, refreshes: AsyncStream<Void>, deliver: (ArticleState) -> Void) async {
        let visit = await store.visit(toArticle: link.storedURL)
        var state = ArticleState(article: visit.article)

        let isYoung = visit.article.map { clock.now.isRecent($0.fetchedAt, within: Self.freshness) } ?? false
        state.isStoredCopy = visit.article != nil && !isYoung
        if state.article != nil {
            deliver(state)
        }
        if !isYoung && !visit.isSavedCopy {
            await fetch(link, into: &state, deliver: deliver)
        }
        for await _ in refreshes {
            await fetch(link, into: &state, deliver: deliver)
        }
    }

    /// For a command. It asks the site, and falls back on a stored copy.
    package func latest(_ link: PageLink) async -> ArticleState {
        var state = ArticleState()
        await fetch(link, into: &state) { _ in }
        if state.article == nil {
            state.article = await store.visit(toArticle: link.storedURL).article
            state.isStoredCopy = state.article != nil
        }
        return state
    }

    private func fetch(_ link: PageLink, into state: inout ArticleState, deliver: (ArticleState) -> Void) async {
        switch await fetcher.article(at: link) {
        case .success(let article):
            state.article = article
            state.failure = nil
            state.isStoredCopy = false
            deliver(state)
            await store.keep(article, for: link.storedURL)
        case .failure(let failure):
            guard !Task.isCancelled else { return }
            state.failure = failure
            state.isStoredCopy = state.article != nil
            deliver(state)
        }
    }
}
