import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Keeps `memory.db` in step with what is read, saved and downloaded. It takes the texts from the other two files,
/// which hold them for a shorter time.
struct MemoryKeeper {
    let contents: StoreContents

    private var file: StoreFile { contents.memoryFile }
    private var saved: Set<StoryID> { Set(contents.user.data.marks.saved.keys) }

    /// A reader in which nothing has been opened has no need of the file.
    private var isInUse: Bool {
        let marks = contents.user.data.marks
        return !marks.read.isEmpty || !marks.saved.isEmpty || file.path.map { access($0, F_OK) == 0 } ?? true
    }

    func note(_ changes: [StoreChange]) {
        for change in changes {
            switch change {
            case .visited(let story, let time):
                write(evenIfUnused: true) { try add(story, at: time, isRead: true, to: $0) }
            case .mark(.saved(let id, let time)):
                guard let story = contents.user.data.keptStories[id] else { continue }
                write { try add(story, at: time, isRead: false, to: $0) }
            case .mark(.unread(let id)) where !id.isLink:
                write { try $0.removeFromHistory(id) }
            // Without the user's file, there is no telling which stories are saved.
            case .prune(let now, _) where contents.user.failure == nil:
                write { try $0.prune(now: now, sparing: saved) }
            default:
                break
            }
        }
    }

    func add(downloaded story: Story, at time: Timestamp) {
        write(evenIfUnused: true) { try add(story, at: time, isRead: false, to: $0) }
    }

    /// For an article that comes after its story was opened.
    func note(_ article: Article, at url: String) {
        write { tables in
            for story in try tables.entries(withLink: url) {
                try tables.write(article.searchedText, as: .article, of: story)
            }
        }
    }

    func note(_ discussion: StoredDiscussion) {
        write { tables in
            for story in try tables.entries(withDiscussion: discussion.id) {
                try tables.write(discussion.comments.searchedText, as: .comments, of: story)
            }
        }
    }

    func read<Value>(_ body: (MemoryTables) throws -> Value?) -> Result<Value?, Failure> {
        guard isInUse else { return .success(nil) }
        do {
            return .success(try use { tables in try tables.database.read { try body(tables) } })
        } catch {
            return .failure(.refused(advice: "The history cannot be read: \(error.storeReason)"))
        }
    }

    /// Returns how many stories have gone.
    func forget(before time: Timestamp) throws -> Int {
        guard isInUse else { return 0 }
        return try use { tables in
            let count = try tables.database.write { try tables.forget(before: time, sparing: saved) }
            try tables.database.execute(script: "VACUUM")
            return count
        }
    }

    private func write(evenIfUnused: Bool = false, _ body: (MemoryTables) throws -> Void) {
        guard evenIfUnused || isInUse else { return }
        do {
            try use { tables in try tables.database.write { try body(tables) } }
            contents.memoryFailure = nil
        } catch {
            contents.memoryFailure = error.storeReason
        }
    }

    private func use<Value>(_ body: (MemoryTables) throws -> Value) throws -> Value {
        try file.use { database in
            let tables = MemoryTables(database: database)
            if contents.user.failure == nil, try !tables.hasEarlierReading() {
                try addEarlierReading(to: tables)
            }
            return try body(tables)
        }
    }

    private func addEarlierReading(to tables: MemoryTables) throws {
        contents.user.synchronize()
        let read = try contents.user.file.use { try MarkTables(database: $0).readingTimes() }
        try tables.database.write {
            let times = contents.user.data.marks.saved.merging(read) { $1 }
            for (id, time) in times.sorted(by: { $0.value < $1.value }) where !id.isLink {
                guard let story = contents.story(id) ?? contents.discussedStory(id) else { continue }
                try add(story, at: time, isRead: read[id] != nil, to: tables)
            }
            try tables.noteEarlierReading()
        }
    }

    private func add(_ listed: Story, at time: Timestamp, isRead: Bool, to tables: MemoryTables) throws {
        let story = contents.cache.withText(listed)
        try tables.add(story, ownText: story.text.map { OwnText($0).document.plainText }, at: time, isRead: isRead)
        if let url = story.pageLink?.url, let article = contents.visit(toArticle: url).article {
            try tables.write(article.searchedText, as: .article, of: story.id)
        }
        guard let discussion = story.discussion, !story.isComment else { return }
        try tables.write(contents.content(of: discussion.id).comments.searchedText, as: .comments, of: story.id)
    }
}

extension Article {
    fileprivate var searchedText: String { [title, document.plainText].compactMap { $0 }.joined(separator: "\n") }
}

extension [Comment] {
    fileprivate var searchedText: String { sorted { $0.id < $1.id }.map(\.text.plainText).joined(separator: " · ") }
}
