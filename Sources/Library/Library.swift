import Dispatch
import NewsbellModel
import NewsbellPlatform

/// Everything that newsbell stores: `newsbell.db` for what cannot be fetched again, and `cache.db` for the rest.
///
/// Any number of processes may share the files. One worker thread does this process's calls, in their order, so the
/// disk never blocks an actor.
package final class Library: Sendable {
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

    static let fileName: String = "newsbell.db"
    /// Enough for a few waits on a locked file.
    private static let timeoutAtEnd: Seconds = 15

    let feedWriter: FeedWriter = FeedWriter()
    package let location: Location
    private let worker: Worker = Worker()
    private let session: Locked<LibrarySession>
    private let incoming: Locked<[LibraryChange]> = Locked([])
    /// Each try at a locked file takes seconds, so at the end of a run the queued changes wait for one last try.
    private let isEnding: Locked<Bool> = Locked(false)

    /// The files are opened on first use.
    /// - Parameters:
    ///   - location: Where the files are.
    ///   - repairs: False where nobody would see the report of a repair.
    ///   - clock: Dates what the library writes by itself.
    ///   - plainText: Gives the words of a story's text, for the search index.
    package init(
        _ location: Location, repairs: Bool = true, clock: any TimeSource,
        plainText: @escaping @Sendable (Markup) -> String
    ) {
        self.location = location
        session = Locked(LibrarySession(location: location, repairs: repairs, clock: clock, plainText: plainText))
    }

    /// Calls `body` soon after any process on this machine has written to the library.
    package func onChange(_ body: @escaping @Sendable () -> Void) {
        guard let folder = location.folder else { return }
        FileWatch.observe(settlingFor: 0.1, onChange: body) { [folder + "/" + Self.fileName] }
    }

    /// Any other call creates the files, which a command that only looks should avoid.
    package var exists: Bool {
        guard let folder = location.folder else { return false }
        return [Self.fileName, SideFile.historyName, SideFile.entriesName].contains {
            (folder + "/" + $0).isExistingFile
        }
    }

    /// What the user should know, such as that nothing is being saved. Reading it blocks.
    package var warning: String? { session.withLock { $0.warning } }

    /// Returns at once; the write follows. Changes that gather while the worker is busy share a transaction.
    package func record(_ changes: [LibraryChange]) {
        let isFirst = incoming.withLock { waiting in
            defer { waiting += changes }
            return waiting.isEmpty
        }
        if isFirst {
            enqueue { self.write(self.incoming.exchange([]), in: $0) }
        }
    }

    /// Writes what is waiting, and loads what has changed since the last call, by any process.
    package func view(for request: ViewRequest) async -> LibraryView {
        await perform { session in
            guard !self.isEnding.current else { return LibraryView() }
            session.flush()
            return session.view(for: request)
        }
    }

    /// What a reader starts from: the cached lists of these feeds, and a view that includes their stories. It blocks.
    package func open(feeds: [String], request: ViewRequest) -> (lists: [String: StoredList], view: LibraryView) {
        session.withLock { session in
            // This goes first, since a migration may fill the cache.
            session.flush()
            var lists: [String: StoredList] = [:]
            var stories: [StoredStory] = []
            session.cache.read { tables in
                for feed in feeds {
                    lists[feed] = try tables.list(of: feed)
                    stories += try tables.stories.stories(lists[feed]?.ids ?? [])
                }
            }
            var request = request
            request.stories = Dictionary(stories.map { ($0.story.id, $0.story) }) { first, _ in first }
            var view = session.view(for: request)
            view.stories += stories
            return (lists, view)
        }
    }

    /// Records an alert and its story, unless any process has raised the same alert since `quietSince`. Returns whether
    /// this process should ring. If the library cannot tell, ringing twice is better than not at all.
    package func claim(_ alert: Alert, about story: Story?, quietSince: Timestamp) async -> Bool {
        let isWon = await attempt { session in
            let story = try story.map { story in
                try story.source == nil ? session.find { try $0.withText(story) } : story
            }
            return try session.file.write { database in
                guard try NoticeTables(database: database).claim(alert, quietSince: quietSince) else { return false }
                _ = try story.map(ItemTable(database: database).add)
                try ChangeLog(database: database).add(.notices)
                return true
            }
        }
        return isWon != .success(false)
    }

    /// Returns whether this process should run the user's command for an alert.
    package func claimCommand(for alert: Alert) async -> Bool {
        await attempt { try $0.file.write { try NoticeTables(database: $0).claimCommand(for: alert) } }
            != .success(false)
    }

    /// Runs `body` while this process holds no lock on the files. A process that was suspended with a lock would block
    /// all the others.
    package func whileIdle(_ body: () -> Void) {
        session.withLock { _ in body() }
    }

    /// Blocks until all that was recorded has been tried. Returns the user's changes that could not be written.
    package func finish() -> UnwrittenChanges? {
        isEnding.withLock { $0 = true }
        let result = Locked<UnwrittenChanges?>(.unknown)
        let done = DispatchSemaphore(value: 0)
        enqueue { session in
            _ = result.exchange(session.finish())
            done.signal()
        }
        _ = done.wait(timeout: .now() + Self.timeoutAtEnd)
        return result.current
    }

    func enqueue(_ body: @escaping @Sendable (LibrarySession) -> Void) {
        worker.run { self.session.withLock { body($0) } }
    }

    func perform<Value: Sendable>(_ body: @escaping @Sendable (LibrarySession) -> Value) async -> Value {
        await worker.result { self.session.withLock { body($0) } }
    }

    func attempt<Value: Sendable>(_ body: @escaping @Sendable (LibrarySession) throws -> Value) async -> Result<
        Value, Failure
    > {
        await perform { session in
            guard !self.isEnding.current else { return .failure(.refused(advice: "the program is ending")) }
            return Result { try body(session) }.mapError(\.asFailure)
        }
    }

    /// Like `read`, for the start of the program. No file is created.
    func blocking<Value>(_ body: (Database) throws -> Value) -> Value? {
        exists ? session.withLock { try? $0.file.read(body) } : nil
    }

    /// Nil if the library cannot be read.
    func read<Value: Sendable>(_ body: @escaping @Sendable (Database) throws -> Value?) async -> Value? {
        try? await attempt { try $0.file.read(body) }.get()
    }

    private func write(_ changes: [LibraryChange], in session: LibrarySession) {
        // The user's changes go first, while there is still room on the disk.
        let marks = changes.compactMap { if case .mark(let change) = $0 { change } else { nil } }
        session.record(marks)
        if !marks.isEmpty, !isEnding.current {
            session.flush()
        }
        guard marks.count < changes.count else { return }
        session.cache.write { tables in
            for case .list(let feed, let list) in changes {
                try tables.write(list, of: feed)
            }
            for case .story(let stored) in changes {
                try tables.stories.write(stored.story, validator: stored.validator)
            }
        }
        for case .prune(let keptFeeds, let subscriptions) in changes where !isEnding.current {
            session.prune(keptFeeds: keptFeeds, subscriptions: subscriptions)
        }
    }
}

package enum LibraryChange: Equatable, Sendable {
    case mark(MarkChange)
    /// For the cache.
    case list(feed: String, StoredList)
    case story(StoredStory)
    /// Drops what has expired. The cached lists of these feeds stay, and so do the entries of the subscriptions.
    case prune(keptFeeds: [String], subscriptions: ListQuery?)
}
