import NewsbellModel

/// Turns the changes that have been queued on this machine into marks for its files.
struct FolderCollector {
    private struct Change {
        let story: StoryID
        let mark: SyncedMark
        let isSet: Bool
    }

    /// When a folder is first used, every mark that the library has counts as a change.
    static let queueingEverything: String = """
        INSERT OR IGNORE INTO folder_queue (story, mark, is_set)
        SELECT story, 'read', 1 FROM states WHERE is_read
        UNION ALL SELECT story, 'hidden', 1 FROM states WHERE hidden_at IS NOT NULL
        UNION ALL SELECT id, 'saved', 1 FROM saves WHERE unsaved_at IS NULL
        """

    let machine: String
    let database: Database

    private var table: FolderMarkTable { FolderMarkTable(database: database) }

    /// Returns how many changes were taken from the queue, and how many of them were news to the folder.
    func collect(limit: Int) throws -> (takenCount: Int, newCount: Int) {
        let taking = """
            DELETE FROM folder_queue WHERE (story, mark) IN (SELECT story, mark FROM folder_queue LIMIT :limit)
            RETURNING story, mark, is_set
            """
        let changes: [Change] = try database.rows(taking, ["limit": limit]) { row in
            guard let story = row.storyID("story"), let mark = row.text("mark").flatMap(SyncedMark.init) else {
                return nil
            }
            return Change(story: story, mark: mark, isSet: row.flag("is_set"))
        }
        return (changes.count, try changes.count(where: record))
    }

    private func record(_ change: Change) throws -> Bool {
        guard let key = try FolderKeyTable(database: database).key(of: change.story) else { return false }
        let account = try table.account(carrying: change.mark, of: change.story)
        let standing = try table.standingMarks(change.mark, name: key.name, link: key.link(for: change.mark))
        guard change.isSet else {
            for var mark in standing {
                mark.clear()
                mark.account = account
                try table.writeOwn(mark)
            }
            return !standing.isEmpty
        }
        // A save is recorded even if one stands, so that it wins over an unsave that is on its way here.
        guard change.mark == .saved || !standing.contains(where: { $0.account == nil || $0.account == account }) else {
            return false
        }
        var mark = try table.mark(change.mark, named: key.name) ?? FolderMark(name: key.name, mark: change.mark)
        mark.set(by: machine)
        mark.link = key.link(for: change.mark) ?? mark.link
        mark.account = account
        mark.save = change.mark == .saved && !key.isPrivate ? try saveRecord(of: change.story) : nil
        try table.writeOwn(mark)
        return true
    }

    private func saveRecord(of id: StoryID) throws -> SaveRecord? {
        let time = try database.integer("SELECT CAST(saved_at AS INTEGER) FROM saves WHERE id = :id", ["id": id])
        return try SaveTable(database: database).story(id).flatMap { SaveRecord($0, savedAt: time ?? 0) }
    }
}
