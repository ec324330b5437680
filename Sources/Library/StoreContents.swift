import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellText

/// The user's file, the cache and the memory as one. Every call blocks, and `SQLiteStore` sees to it that they come one at a time.
final class StoreContents {
    let user: UserDataKeeper
    let cache: ContentCache
    let memoryFile: StoreFile
    let account: RequestAccount
    /// Why the last write to the memory failed.
    var memoryFailure: String?
    private var wasMemoryRepaired: Bool = false
    private var lastIndexedDiscussion: Int?
    /// Whether the run is ending. Work that is still queued then leaves the user's file to the one last try,
    /// since each try at a locked file takes seconds.
    private let isEnding: Locked<Bool>

    init(location: SQLiteStore.Location, repairs: Bool, isEnding: Locked<Bool>, clock: any TimeSource) {
        self.isEnding = isEnding
        let folder = location.folder
        let cacheFile = StoreFile(
            path: folder.map { $0 + "/cache.db" }, schema: .cache, repair: repairs ? .discardOriginal : .leaveAlone
        ) { database, _, _ in
            try database.execute(script: Schema.cacheAdditions)
        }
        let userFile = StoreFile(
            path: folder.map { $0 + "/" + SQLiteStore.userFileName }, schema: .userData,
            repair: repairs ? .keepOriginal : .leaveAlone
        ) { database, version, purpose in
            if version == 1 {
                try VersionOneUpgrade.upgrade(database, cache: purpose == .inPlace ? cacheFile : nil)
            }
            try database.execute(script: Schema.userDataAdditions)
        }
        let standingFailure = location == .nowhere ? "neither HOME nor XDG_DATA_HOME is set" : nil
        user = UserDataKeeper(file: userFile, cacheFile: cacheFile, standingFailure: standingFailure, clock: clock)
        cache = ContentCache(file: cacheFile)
        account = RequestAccount(file: userFile)
        memoryFile = StoreFile(
            path: folder.map { $0 + "/" + SQLiteStore.memoryFileName }, schema: .memory,
            repair: repairs ? .discardOriginal : .leaveAlone
        ) { database, _, _ in try database.execute(script: Schema.memoryAdditions) }
    }

    var memory: MemoryKeeper { MemoryKeeper(contents: self) }

    var warning: String? {
        if let failure = user.failure { return "not saving: \(failure)" }
        return [user.history, cache.warning, memoryWarning].compactMap { $0 }
            .joined(separator: "; ").nonEmpty
    }

    private var memoryWarning: String? {
        wasMemoryRepaired = wasMemoryRepaired || !memoryFile.takeRepairReports().isEmpty
        if let memoryFailure { return "not keeping the history: \(memoryFailure)" }
        return wasMemoryRepaired ? "memory.db was damaged and has been repaired; some of the history may be lost" : nil
    }

    func recall(_ scope: SQLiteStore.Scope) -> StoredState {
        user.adoptLeftovers()
        user.synchronize()
        _ = user.takeNews()
        return state(scope)
    }

    func catchUp() -> StoreNews {
        synchronizeUnlessEnding()
        guard user.takeNews() else { return StoreNews(stored: nil, warning: warning, isBehind: user.isBehind) }
        // Reading a large store again leaves megabytes that are free but resident.
        defer { Platform.returnFreedMemory() }
        return StoreNews(stored: state(.marked), warning: warning, isBehind: user.isBehind)
    }

    func record(_ changes: [StoreChange]) {
        // What the user made goes first, while there is still room on the disk.
        let userWrites = changes.compactMap(userWrite)
        if !userWrites.isEmpty {
            write(userWrites)
        }
        for case .mark(.saved(let id, _)) in changes where !user.isBehind {
            keepCachedTexts(of: id)
        }
        // The memory takes its texts from the cache, so it goes before any pruning there.
        memory.note(changes)
        if userWrites.count < changes.count {
            writeContent(of: changes)
        }
        // Reading and pruning a large store leave megabytes that are free but resident.
        for case .prune in changes {
            Platform.returnFreedMemory()
        }
    }

    func write(_ writes: [UserWrite]) {
        user.record(writes)
        synchronizeUnlessEnding()
    }

    func text(of id: StoryID) -> Markup? {
        let cached = cache.read { try $0.stories.text(of: id) } ?? nil
        return cached ?? user.data.keptStories[id]?.text ?? (try? memory.read { try $0.stories.text(of: id) }.get())
    }

    func visit(to discussion: Int) -> Visit {
        guard !isEnding.current else { return Visit() }
        let visit = try? user.file.use { try UserTables(database: $0).visit(to: discussion) }
        return content(of: discussion, addedTo: visit ?? Visit())
    }

    func visit(toArticle url: String) -> ArticleVisit {
        var visit = ArticleVisit()
        visit.article = try? user.file.use { try CopyTables(database: $0).article(at: url) }
        visit.isSavedCopy = visit.article != nil
        visit.article = visit.article ?? cache.read { try $0.article(at: url) } ?? nil
        return visit
    }

    /// The story as it is stored with its discussion, which may outlast the story's own row.
    func discussedStory(_ id: StoryID) -> Story? {
        Int(id.key).flatMap { content(of: $0).story }.flatMap { $0.id == id ? $0 : nil }
    }

    func content(of discussion: Int, addedTo earlier: Visit = Visit()) -> Visit {
        var visit = earlier
        cache.read { try $0.discussions.addContent(of: discussion, to: &visit) }
        try? user.file.use { try DiscussionRows(.kept, in: $0).addContent(of: discussion, to: &visit) }
        return visit
    }

    func keep(_ discussion: StoredDiscussion) {
        write([
            .visit(
                discussion: discussion.id, at: discussion.visitedAt, newestAtFirstVisit: discussion.newestAtFirstVisit)
        ])
        cache.write { try $0.discussions.write(discussion) }
        // Indexing a long thread after each reply would be a waste. Closing it marks it read, which indexes it again.
        if discussion.id != lastIndexedDiscussion {
            lastIndexedDiscussion = discussion.id
            memory.note(discussion)
        }
        // A story that has been withdrawn since keeps the copy that was made before.
        if user.data.marks.saved[discussion.story.id] != nil, !discussion.story.isWithdrawn {
            writeCopies { try DiscussionRows(.kept, in: $0.database).update(discussion) }
        }
    }

    /// Returns whether it could.
    @discardableResult
    func writeCopies(_ body: (CopyTables) throws -> Void) -> Bool {
        guard !isEnding.current else { return false }
        let result: Void? = try? user.file.use { database in
            try database.write { try body(CopyTables(database: database)) }
        }
        return result != nil
    }

    /// With its text.
    func story(_ id: StoryID) -> Story? {
        let cached = cache.read { try $0.stories.stories([id]).first?.story } ?? nil
        guard let cached, !cached.isWithdrawn else {
            user.synchronize()
            return user.data.keptStories[id] ?? cached
        }
        return cache.withText(cached)
    }

    private func synchronizeUnlessEnding() {
        if !isEnding.current {
            user.synchronize()
        }
    }

    private func userWrite(for change: StoreChange) -> UserWrite? {
        switch change {
        case .mark(let change): .mark(change)
        case .keptStory(let story): .keptStory(cache.withText(story))
        case .visited, .list, .story, .prune: nil
        }
    }

    private func writeContent(of changes: [StoreChange]) {
        for case .prune(let now, _) in changes where !isEnding.current {
            user.prune(now: now)
        }
        cache.write { tables in
            for change in changes {
                switch change {
                case .list(let feed, let list):
                    try tables.write(list, of: feed)
                case .story(let stored):
                    try tables.stories.write(stored.story, validator: stored.validator)
                case .prune(let now, let keptFeeds):
                    try tables.prune(now: now, keptFeeds: keptFeeds, neededStories: user.data.marks.neededStories)
                case .mark, .keptStory, .visited:
                    break
                }
            }
        }
    }

    /// The lists and the stories that the cache has.
    func cachedState(_ scope: SQLiteStore.Scope, marks: Marks) -> StoredState {
        var state = StoredState()
        state.marks = marks
        cache.read { tables in
            for feed in scope.feeds(marks) {
                state.lists[feed] = try tables.list(of: feed)
            }
            state.stories = try tables.stories.stories(scope.stories(state))
        }
        state.warning = warning
        return state
    }

    private func state(_ scope: SQLiteStore.Scope) -> StoredState {
        var state = cachedState(scope, marks: user.data.marks)
        var stories = Dictionary(state.stories.map { ($0.story.id, $0) }) { first, _ in first }
        for (id, kept) in user.data.keptStories {
            // The cache's copy is the fresher, but a withdrawn story may have lost its title there.
            let cached = stories[id]?.story
            guard cached == nil || cached?.isWithdrawn == true else { continue }
            var story = kept
            story.removal = cached?.removal ?? kept.removal
            stories[id] = StoredStory(story: story, validator: nil)
        }
        state.stories = Array(stories.values)
        return state
    }
}

extension SQLiteStore.Scope {
    fileprivate func feeds(_ marks: Marks) -> [String] {
        switch self {
        case .feeds(let names): names
        case .marked, .marksAlone: []
        case .unseen: Array(marks.unseen.keys)
        }
    }

    fileprivate func stories(_ state: StoredState) -> Set<StoryID> {
        switch self {
        case .feeds: state.marks.neededStories.union(state.lists.values.flatMap(\.ids))
        case .marked: state.marks.neededStories
        case .marksAlone: []
        case .unseen: Set(state.marks.unseen.values.joined())
        }
    }
}
