import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// Copies the article and the discussion of each saved story into the library. A failed fetch is retried later, or by a
/// later run.
package actor OfflineCopier {
    private enum Work: Hashable { case copying }

    /// The delay leaves the network to the first screen.
    private static let firstDelay: Seconds = 5
    private static let retryPeriod: Seconds = 10 * .minute

    private let copier: StoryCopier
    private let scheduler: Scheduler<Work>
    private var isCopying: Bool = false
    private var hasNewSaves: Bool = false

    package init(_ copier: StoryCopier) {
        self.copier = copier
        scheduler = Scheduler(clock: copier.clock)
    }

    package nonisolated var unownedExecutor: UnownedSerialExecutor { Worker.news.asUnownedSerialExecutor() }

    /// Resumes, after a short delay, the copies that earlier runs left unfinished.
    package func start() {
        plan(after: Self.firstDelay)
    }

    /// Call this once a save has been written.
    package func noteSave() {
        hasNewSaves = true
        copyUnlessBusy()
    }

    /// Returns true if nothing is left to retry.
    package func copyAllWanted() async -> Bool {
        var isAllDone = true
        for story in await copier.library.storiesNeedingCopies() {
            isAllDone = await copy(story) && isAllDone
        }
        return isAllDone
    }

    /// Returns false if the copy is worth retrying.
    package func copy(_ story: Story) async -> Bool {
        let copy = await copier.copy(of: story)
        let isWritten = await copier.library.keepCopies(
            of: story, article: copy.article, discussion: copy.discussion, isComplete: !copy.isWorthRetrying)
        return isWritten && !copy.isWorthRetrying
    }

    private func plan(after delay: Seconds) {
        scheduler.wake(at: copier.clock.now.instant + delay, on: self) { self.copyUnlessBusy() }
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
}
