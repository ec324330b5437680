import Dispatch
import Feeds
import SystemCalls

/// The store. One serial queue keeps the disk away from the actors, and calls in their order.
package final class SQLiteStore: FeedStore {
    package enum Scope {
        case all, marked, unseen

        fileprivate var condition: String {
            switch self {
            case .all: "1"
            case .marked: "id IN (\(Database.namedStories))"
            case .unseen: "id IN (SELECT story FROM arrivals WHERE NOT seen)"
            }
        }
    }

    struct State {
        let file: StoreFile
        /// Waiting to be written; after a failure, waiting for the disk to recover.
        var backlog: [StoreChange] = []
        var writeFailure: String?
        /// SQLite's count of other connections' commits when the marks were last read.
        var seenVersion: Int?
        var unsavedRequests: [SpentRequest] = []
        var unsavedReplies: [String: KeptReply] = [:]

        var warning: String? { writeFailure ?? file.warning }
    }

    private static let backlogLimit: Int = 5000

    private let queue: DispatchQueue = DispatchQueue(label: "store")
    private let state: Locked<State>
    private let incoming: Locked<[StoreChange]> = Locked([])

    /// - Parameter path: Nil for a store that lasts only for this run. The file is opened on first use.
    package init(path: String?, repairs: Bool = true) {
        state = Locked(State(file: StoreFile(path: path, repairs: repairs)))
    }

    /// What the user should know about the store. It blocks.
    package var warning: String? { state.withLock { $0.warning } }

    /// The lists, the marks, and the stories in `scope`. It blocks.
    package func recall(_ scope: Scope) -> Memory {
        state.withLock { state in (try? Self.memory(&state, scope: scope)) ?? Memory() }
    }

    /// Blocks until what was recorded is written, or `seconds` have passed.
    package func flush(seconds: Double = 2) {
        let done = DispatchSemaphore(value: 0)
        queue.async { done.signal() }
        _ = done.wait(timeout: .now() + seconds)
    }

    package func record(_ changes: [StoreChange]) {
        // Changes that gather while the queue is busy share one transaction.
        let isFirst = incoming.withLock { waiting in
            defer { waiting += changes }
            return waiting.isEmpty
        }
        if isFirst { queue.async { self.state.withLock(self.writeBacklog) } }
    }

    package func catchUp() async -> StoreNews {
        await perform { state in
            self.writeBacklog(&state)
            // Marks that could not be written live only in the caller, and must not be replaced.
            let isBehind =
                state.backlog.isEmpty && (try? state.file.use { try $0.pragma("data_version") }) != state.seenVersion
            let memory = isBehind ? try? Self.memory(&state, scope: .marked) : nil
            return StoreNews(memory: memory, warning: state.warning)
        }
    }

    package func claim(_ alert: Alert, quietSince: Timestamp) async -> Bool {
        await perform { state in (try? state.file.use { try $0.claim(alert, quietSince: quietSince) }) ?? true }
    }

    package func visit(to discussion: Int) async -> Visit? {
        await perform { state in try? state.file.use { try $0.visit(to: discussion) } }
    }

    func perform<Value: Sendable>(_ body: @escaping @Sendable (inout State) -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            queue.async { continuation.resume(returning: self.state.withLock(body)) }
        }
    }

    private func writeBacklog(_ state: inout State) {
        state.backlog += incoming.exchange([])
        guard !state.backlog.isEmpty else { return }
        do {
            let changes = state.backlog
            let isInStep = try state.file.use { database in
                try database.transaction { try changes.map(database.write).allSatisfy { $0 } }
            }
            if !isInStep { state.seenVersion = nil }
            (state.backlog, state.writeFailure) = ([], nil)
        } catch {
            state.writeFailure = StoreFile.warning(for: error)
            state.backlog = Self.worthKeeping(state.backlog).suffix(Self.backlogLimit)
        }
    }

    /// Content can be fetched again; the user's marks, and the stories they saved, cannot.
    private static func worthKeeping(_ changes: [StoreChange]) -> [StoreChange] {
        let saved = Set(changes.compactMap { if case .mark(.saved(let id, _)) = $0 { id } else { nil } })
        return changes.filter {
            switch $0 {
            case .mark, .place: true
            case .story(let stored): saved.contains(stored.story.id)
            case .list, .discussion, .prune: false
            }
        }
    }

    private static func memory(_ state: inout State, scope: Scope) throws -> Memory {
        let (version, memory) = try state.file.use { database in
            try database.transaction(writing: false) {
                var memory = Memory()
                memory.marks = try database.marks()
                memory.stories = try database.stories(where: scope.condition)
                if scope != .marked { memory.lists = try database.lists() }
                return (try database.pragma("data_version"), memory)
            }
        }
        state.seenVersion = version
        return memory
    }
}

extension Database {
    /// Returns false if the caller's marks have turned out to be out of date.
    fileprivate func write(_ change: StoreChange) throws -> Bool {
        switch change {
        case .mark(let change): return try write(change)
        case .list(let feed, let list): try write(list, of: feed)
        case .story(let story): try write(story)
        case .discussion(let discussion): try write(discussion)
        case .place(let discussion, let place): try write(place, in: discussion)
        case .prune(let now): try prune(now: now)
        }
        return true
    }
}
