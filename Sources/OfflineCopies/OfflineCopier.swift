import Articles
import Discussions
import NewsModel
import Scheduling
import ServiceKit
import Store
import SystemCalls

/// Copies the article and the discussion of each saved story into the store. What cannot be fetched now stays wanted
/// there, for a later try or a later run.
package actor OfflineCopier {
    private enum Work: Hashable { case copying }

    /// The first screen has the network to itself.
    private static let firstDelay: Seconds = 5
    private static let retryPeriod: Seconds = 10 * .minute

    private let store: SQLiteStore
    private let fetcher: ArticleFetcher
    private let discussions: (any DiscussionSource)?
    private let clock: any TimeSource
    private let scheduler: Scheduler<Work>
    private var isCopying: Bool = false
    private var hasNewSaves: Bool = false

    package init(
        store: SQLiteStore, fetcher: ArticleFetcher, discussions: (any DiscussionSource)?, clock: any TimeSource
    ) {
        self.store = store
        self.fetcher = fetcher
        self.discussions = discussions
        self.clock = clock
        scheduler = Scheduler(clock: clock)
    }

    package nonisolated var unownedExecutor: UnownedSerialExecutor { Worker.news.asUnownedSerialExecutor() }

    /// Takes up, after a moment, what earlier runs have left undone.
    package func start() {
        plan(after: Self.firstDelay)
    }

    /// Call it once a save is in the store.
    package func noteSave() {
        hasNewSaves = true
        copyUnlessBusy()
    }

    /// Returns whether nothing is left to try again.
    package func copyAllWanted() async -> Bool {
        var isAllDone = true
        for story in await store.storiesWantingCopies() {
            isAllDone = await copy(story) && isAllDone
        }
        return isAllDone
    }

    /// Returns false if it is worth trying again.
    package func copy(_ story: Story) async -> Bool {
        async let hasArticle = copyArticle(of: story)
        async let hasDiscussion = copyDiscussion(of: story)
        guard await ![hasArticle, hasDiscussion].contains(false) else { return false }
        await store.noteCopied(story.id)
        return true
    }

    private func plan(after delay: Seconds) {
        scheduler.wake(at: clock.now.instant + delay, on: self) { self.copyUnlessBusy() }
    }

    private func copyUnlessBusy() {
        guard !isCopying else { return }
        isCopying = true
        hasNewSaves = false
        scheduler.start(.copying, on: self, then: { self.finish(isAllDone: $0) }, work: { await self.copyAllWanted() })
    }

    private func finish(isAllDone: Bool) {
        isCopying = false
        if hasNewSaves {
            copyUnlessBusy()
        } else if !isAllDone {
            plan(after: Self.retryPeriod)
        }
    }

    /// Returns false if it is worth trying again.
    private func copyArticle(of story: Story) async -> Bool {
        guard let link = story.pageLink, story.text.map(OwnText.init)?.isWhole != true else { return true }
        if let known = await store.visit(toArticle: link.url).article {
            return await store.keepCopy(of: known, for: link.url)
        }
        switch await fetcher.article(at: link) {
        case .success(let article): return await store.keepCopy(of: article, for: link.url)
        case .failure(.unreachable), .failure(.needsPDFReader): return false
        case .failure: return true
        }
    }

    /// Returns false if it is worth trying again.
    private func copyDiscussion(of story: Story) async -> Bool {
        guard let id = story.discussion?.id, let discussions else { return true }
        let collector = DiscussionCollector(earlier: await store.visit(to: id))
        let snapshot = await DiscussionViewModel.loadOnce(id, from: discussions, store: collector, clock: clock)
        guard let snapshot, snapshot.failure?.isOutage != true else { return false }
        guard let discussion = collector.discussion.current else { return true }
        return await store.keepCopy(of: discussion) && snapshot.commentFailures.allSatisfy { $0 == .notPublishedYet }
    }
}

/// Takes the place of the store, so that copying a discussion does not count as a visit to it.
private struct DiscussionCollector: DiscussionStore {
    let earlier: Visit?
    let discussion: Locked<StoredDiscussion?> = Locked(nil)

    func visit(to discussion: Int) async -> Visit? { earlier }

    func keep(_ stored: StoredDiscussion) {
        discussion.withLock { $0 = stored }
    }
}
