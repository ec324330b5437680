import Dispatch
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// The store. One worker keeps the disk away from the actors, and calls in their order.
package final class SQLiteStore: Sendable {
    /// Which lists and stories to read, beside the marks.
    package enum Scope {
        /// The lists with these names, their stories, and the stories that the marks need.
        case feeds([String])
        /// The stories that the marks need.
        case marked
        case marksAlone
        /// The unseen stories, and the lists that have any.
        case unseen
    }

    package enum Location: Equatable, Sendable {
        case folder(String)
        /// For a run that is not meant to leave anything.
        case memory
        /// For a user who has no home, and must be told that nothing is kept.
        case nowhere

        package var folder: String? {
            guard case .folder(let path) = self else { return nil }
            return path
        }
    }

    static let userFileName: String = "newsbell.db"
    static let memoryFileName: String = "memory.db"
    /// The files that hold what the user has made.
    package static let ownFileNames: [String] = [userFileName, memoryFileName]
    /// Enough for a few waits on a locked file.
    private static let patienceAtEnd: Seconds = 15

    private let worker: Worker = Worker()
    private let contents: Locked<StoreContents>
    private let isEnding: Locked<Bool> = Locked(false)
    private let incoming: Locked<[StoreChange]> = Locked([])

    /// The files are opened on first use.
    /// - Parameters:
    ///   - location: Where the files are.
    ///   - repairs: False where nobody would see what is said of a repair.
    ///   - clock: Dates the marks that have to be written a second time.
    package init(_ location: Location, repairs: Bool = true, clock: any TimeSource = SystemClock()) {
        contents = Locked(StoreContents(location: location, repairs: repairs, isEnding: isEnding, clock: clock))
    }

    /// What the user should know about the store. It blocks.
    package var warning: String? { contents.withLock { $0.warning } }

    /// It blocks.
    package func recall(_ scope: Scope) -> StoredState {
        contents.withLock { $0.recall(scope) }
    }

    /// Like `recall`, but quicker: of the marks, it has only those of the stories that it gives. It blocks.
    package func glance(at scope: Scope) -> StoredState {
        contents.withLock { $0.glance(at: scope) }
    }

    /// The text of a story whose body is `.inStore`.
    package func text(of story: StoryID) async -> Markup? {
        await perform { $0.text(of: story) }
    }

    /// Returns whether this pane is the one to run the user's command for an alert. Without the file, each is.
    package func claimCommand(for alert: Alert) async -> Bool {
        await perform { contents in
            let isWon = try? contents.user.file.use { database in
                try database.write { try MarkTables(database: database).claimCommand(for: alert) }
            }
            return isWon ?? true
        }
    }

    package func firstStory(among ids: [StoryID]) async -> Story? {
        await perform { contents in ids.lazy.compactMap(contents.story).first }
    }

    package func keep(_ place: DiscussionPlace, in discussion: Int) {
        enqueue { $0.write([.place(discussion: discussion, place)]) }
    }

    /// Runs `body` while this pane holds no lock on the files. A pane that was suspended with one would block
    /// all the others.
    package func whileIdle(_ body: () -> Void) {
        contents.withLock { _ in body() }
    }

    /// Blocks until all that was recorded has been tried. Returns what the user made and could not be written.
    package func finish() -> UnwrittenChanges? {
        isEnding.withLock { $0 = true }
        let result = Locked<UnwrittenChanges?>(.unknown)
        let done = DispatchSemaphore(value: 0)
        enqueue { contents in
            _ = result.exchange(contents.user.finish())
            done.signal()
        }
        _ = done.wait(timeout: .now() + Self.patienceAtEnd)
        return result.current
    }

    func perform<Value: Sendable>(_ body: @escaping @Sendable (StoreContents) -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            enqueue { continuation.resume(returning: body($0)) }
        }
    }

    func enqueue(_ body: @escaping @Sendable (StoreContents) -> Void) {
        worker.run { self.contents.withLock { body($0) } }
    }
}

extension SQLiteStore: FeedStore {
    package func record(_ changes: [StoreChange]) {
        // Changes that gather while the queue is busy share one transaction.
        let isFirst = incoming.withLock { waiting in
            defer { waiting += changes }
            return waiting.isEmpty
        }
        if isFirst {
            enqueue { $0.record(self.incoming.exchange([])) }
        }
    }

    package func catchUp() async -> StoreNews {
        await perform { $0.catchUp() }
    }

    package func claim(_ alert: Alert, quietSince: Timestamp) async -> Bool {
        await perform { $0.user.claim(alert, quietSince: quietSince) }
    }
}

extension SQLiteStore: DiscussionStore {
    package func visit(to discussion: Int) async -> Visit? {
        await perform { $0.visit(to: discussion) }
    }

    package func keep(_ discussion: StoredDiscussion) {
        enqueue { $0.keep(discussion) }
    }
}

extension SQLiteStore: RequestLedger {
    package func requests(now: Timestamp) async -> [SpentRequest] {
        await perform { $0.account.requests(now: now) }
    }

    package func spend(_ request: SpentRequest, if isAllowed: @escaping @Sendable ([SpentRequest]) -> Bool) async
        -> Bool
    {
        await perform { $0.account.spend(request, if: isAllowed) }
    }

    package func reply(to query: String) async -> KeptReply? {
        await perform { $0.cache.reply(to: query) }
    }

    package func keep(_ reply: KeptReply, for query: String) async {
        await perform { $0.cache.keep(reply, for: query) }
    }
}
