import NewsbellModel
import NewsbellPlatform

/// The marks that travel between machines.
package enum SyncedMark: String, CaseIterable, Codable, Sendable {
    case read, hidden, saved

    package static let onServer: [SyncedMark] = [.read, .saved]
}

/// Reads a story's marks, and changes them on behalf of another machine.
struct SyncedMarkTable {
    private static let own: String = "story = :story"
    private static let sameLink: String = "link = (SELECT link FROM states WHERE story = :story)"

    let database: Database
    let now: Timestamp

    func isSet(_ mark: SyncedMark, of story: StoryID) throws -> Bool {
        let query =
            switch mark {
            case .read: "SELECT 1 FROM states WHERE story = :story AND is_read"
            case .hidden: "SELECT 1 FROM states WHERE story = :story AND hidden_at IS NOT NULL"
            case .saved: "SELECT 1 FROM saves WHERE id = :story AND unsaved_at IS NULL"
            }
        return try database.integer(query, ["story": story]) != nil
    }

    /// Marks are shared among the stories of a link as the user's own are. The history stays as it is.
    func set(_ mark: SyncedMark, to isSet: Bool, of story: StoryID) throws {
        let states = StateTable(database: database)
        let arguments: SQLArguments = ["story": story, "time": isSet ? now : nil]
        switch (mark, isSet) {
        case (.read, true):
            let numbers = try database.rows("SELECT number FROM states WHERE \(Self.own)", arguments) {
                $0.firstInteger
            }
            try states.markRead(numbers: numbers, at: now, batch: nil)
        case (.read, false):
            try states.update(
                .unread, StateTable.unreading + ", was_marked_unread = 1", where: "\(Self.own) OR \(Self.sameLink)",
                arguments)
        case (.hidden, _):
            let isShared = "NOT has_discussion AND NOT (SELECT has_discussion FROM states WHERE story = :story)"
            try states.update(
                isSet ? .hidden : .shown, "hidden_at = :time",
                where: "\(Self.own) OR (\(Self.sameLink) AND \(isShared))",
                arguments)
        case (.saved, true):
            try ItemTable(database: database).story(story).map { try save($0, at: now) }
        case (.saved, false):
            try ChangeWriter(database: database, now: now).write(.unsaved(Story(id: story, title: "")))
        }
    }

    /// The copy of an earlier save comes back, and no page is fetched for a new one.
    func save(_ story: Story, at time: Timestamp) throws {
        let query = "SELECT saved_at FROM saves WHERE id = :id"
        let earlierTime = try database.rows(query, ["id": story.id]) { $0.real("saved_at") }.first
        let saves = SaveTable(database: database)
        try saves.save(story, at: earlierTime ?? time)
        try saves.noteCopied(story.id)
    }
}

extension Library {
    /// One transaction of a sync. The user's waiting marks go first, since a sync decides by them.
    func writeForSync<Value: Sendable>(_ body: @escaping @Sendable (Database, Timestamp) throws -> Value)
        async throws(Failure) -> Value
    {
        try await attempt { session in
            session.flushEverything()
            // Marks that are not on disk would lose against what the other side says.
            if let failure = session.file.failure { throw FileError(message: failure) }
            defer { session.file.yieldLock() }
            let (value, changes) = try session.file.write { database in
                let log = ChangeLog(database: database)
                let before = try log.revision()
                return (try body(database, session.now), try log.tail(from: before, to: log.revision()).kinds)
            }
            if !changes.isDisjoint(with: [.saved, .unsaved]) {
                session.updateSpareSaves()
            }
            return value
        }.get()
    }

    func readForSync<Value: Sendable>(_ body: @escaping @Sendable (Database) throws -> Value) async throws(Failure)
        -> Value
    {
        try await attempt { try $0.file.read(body) }.get()
    }
}
