import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// One process's use of the library and the cache. Every call blocks, and `Library` makes them one at a time.
final class LibrarySession {
    let file: LibraryFile
    let cache: Cache
    let viewLoader: ViewLoader = ViewLoader()
    let requests: RequestAccount

    private let clock: any TimeSource
    private let index: SearchIndex

    init(location: Library.Location, repairs: Bool, clock: any TimeSource, plainText: @escaping (Markup) -> String) {
        let path = location.folder.map { $0 + "/cache.db" }
        cache = Cache(file: DatabaseFile(path: path, schema: .cache, repair: repairs ? .discardOriginal : .leaveAlone))
        file = LibraryFile(location: location, cache: cache, repairs: repairs, clock: clock)
        index = SearchIndex(file: file, cache: cache, plainText: plainText)
        requests = RequestAccount(file: file, cache: cache)
        self.clock = clock
    }

    var now: Timestamp { clock.now.wallTime }

    var warning: String? {
        if let failure = file.failure { return "not saving: \(failure)" }
        return [file.recovery.notice, cache.warning].compactMap { $0 }.joined(separator: "; ").nonEmpty
    }

    func find<Value>(_ body: (StoryFinder) throws -> Value) throws -> Value {
        try file.read { try body(StoryFinder(database: $0, cache: cache)) }
    }

    /// Queues marks. A story brings its text along, since the cache may have dropped it by the time of the write.
    func record(_ changes: [MarkChange]) {
        func withText(_ story: Story) -> Story {
            guard story.body == .inStore else { return story }
            var cached = story
            cached.body = cache.read { try $0.stories.text(of: story.id) }.map(Story.Body.loaded) ?? .inStore
            return (try? find { try $0.withText(cached) }) ?? cached
        }
        file.record(
            changes.map { change in
                switch change {
                case .saved(let story, let time): .saved(withText(story), at: time)
                case .visited(let story, let time) where story.source == nil: .visited(withText(story), at: time)
                default: change
                }
            })
    }

    /// Writes what is waiting, and then the copies and the index entries that follow from it.
    func flush() {
        var hasChangedSaves = false
        var hasNewTexts = false
        for change in file.flush() {
            switch change {
            case .saved(let story, _):
                copyFromCache(story)
                hasChangedSaves = true
            case .unsaved: hasChangedSaves = true
            case .visited: hasNewTexts = true
            default: break
            }
        }
        if hasChangedSaves {
            updateSpareSaves()
        }
        if hasChangedSaves || hasNewTexts {
            indexSome()
        }
    }

    func flushEverything() {
        repeat { flush() } while file.failure == nil && !file.backlog.changes.isEmpty
    }

    /// Call `flush` first.
    func view(for request: ViewRequest) -> LibraryView {
        if request.lists.contains(where: \.query.list.isSearch) {
            indexEverything()
        }
        var view = loadView(for: request)

        file.backlog.changes.forEach { view.marks.apply($0) }
        view.failure = file.failure ?? view.failure
        view.warning = warning ?? view.failure.map { "cannot read the library: \($0)" }
        view.isBusy = view.failure == nil && (view.isBusy || !file.backlog.changes.isEmpty)
        return view
    }

    /// A failure leaves the stories in the queue, for the next write or search.
    func indexSome() {
        _ = try? index.indexSome()
    }

    func indexEverything() {
        while file.failure == nil, (try? index.indexSome()) == true {
            file.yieldLock()
        }
    }

    /// Copies what the cache has of a saved story. Without a network, there may be no other copy for days.
    func copyFromCache(_ story: Story) {
        let article = story.pageLink.flatMap { link in cache.read { try $0.article(at: link.url) } }
        var visit = Visit()
        cache.read { tables in try story.discussion.map { try tables.discussions.addContent(of: $0.id, to: &visit) } }
        try? keepCopies(
            of: story, article: article,
            discussion: story.discussion.flatMap { StoredDiscussion(id: $0.id, stored: visit) })
    }

    func keepCopies(of story: Story, article: Article?, discussion: StoredDiscussion?) throws {
        guard article != nil || discussion != nil else { return }
        try file.write { database in
            let saves = SaveTable(database: database)
            try article.map { try saves.keep($0, of: story.id) }
            try discussion.map(saves.discussions.update)
            try SearchIndex.queue(story: story.id, in: database)
        }
    }

    /// A failure leaves the spare copy as it was, until the next save or the next pruning.
    func updateSpareSaves() {
        guard file.failure == nil, file.backlog.changes.isEmpty else { return }
        try? file.read { library in
            // A file that has just been repaired may lack saves that only the spare copy has.
            guard !file.recovery.needsInspection, file.backlog.changes.isEmpty else { return }
            try cache.file.use { database in
                try database.write { try SpareSaves(database: database).update(from: library) }
            }
        }
    }

    func prune(keptFeeds: [String], subscriptions: ListQuery?) {
        flush()
        guard file.failure == nil, let needed = try? file.read(Self.storiesNeededFromCache) else { return }
        // The index takes its texts from the cache, so it goes first.
        indexSome()
        updateSpareSaves()
        cache.write { try $0.prune(now: now, keptFeeds: keptFeeds, neededStories: needed) }
        try? Pruning(file: file, now: now, subscriptions: subscriptions).run()
    }

    static func storiesNeededFromCache(_ database: Database) throws -> [StoryID] {
        try database.rows("SELECT story FROM recap_entries UNION SELECT story FROM story_alerts") {
            $0.storyID("story")
        }
    }

    /// A last try at the end of the run. What the user made and is still unwritten is set aside for the next start.
    func finish() -> UnwrittenChanges? {
        flushEverything()
        guard let failure = file.failure else { return nil }
        let changes = file.unwritten.flatMap(expanded)
        var unwritten = UnwrittenChanges(changes, reason: failure)
        guard !unwritten.isEmpty else { return nil }
        let result: Void? = try? file.folder.map { folder in
            try SideFile.create(in: folder) { path in
                try DatabaseFile(path: path, schema: .library(), repair: .leaveAlone).use { database in
                    let writer = ChangeWriter(database: database, now: now)
                    try database.write { try changes.filter { $0.listMark == nil }.forEach(writer.write) }
                }
            }
        }
        unwritten.areAdditionsSetAside = result != nil
        return unwritten
    }

    private func loadView(for request: ViewRequest) -> LibraryView {
        guard file.isReadable else { return viewLoader.lastView(for: request) }
        do {
            return try find { try viewLoader.view(for: request, stories: $0, now: now) }
        } catch {
            var view = viewLoader.lastView(for: request)
            view.failure = error.storageReason
            return view
        }
    }

    /// Expands a list's read mark into one mark for each row, if the library can be read and the mark was not undone.
    private func expanded(_ change: MarkChange) -> [MarkChange] {
        guard case .markedList(let mark) = change, mark.kind == .read, file.isReadable, !file.hasStandIn,
            !file.backlog.changes.contains(.unmarkedList(mark))
        else { return [change] }
        let rows = try? file.read { try ListMarker.rows(of: mark, in: $0) }
        return rows?.map { .read(StoryIdentity(unloaded: $0.id), comments: nil, at: mark.time) } ?? [change]
    }
}
