import NewsbellModel
import NewsbellPlatform

/// Applies the folder's marks to the library's stories: when a mark comes, and when a story comes that a mark was
/// waiting for.
struct FolderReceiver {
    static let batchSize: Int = 1000

    let database: Database
    let now: Timestamp

    private var table: FolderMarkTable { FolderMarkTable(database: database) }
    private var keys: FolderKeyTable { FolderKeyTable(database: database) }
    private var marks: SyncedMarkTable { SyncedMarkTable(database: database, now: now) }

    /// The SQL for whether the folder has a mark for a story that the library has no row for.
    static func hasMark(_ mark: SyncedMark, sharedByLinkIf condition: String = "true") -> String {
        """
        (s.number IS NULL AND EXISTS (SELECT 1 FROM folder_marks WHERE (name = :folder_name OR (link = :link AND \(condition)))
            AND +mark = '\(mark.rawValue)' AND is_set AND NOT is_forgotten))
        """
    }

    /// Returns how many marks had changed. They are applied later, once all files have been read.
    func merge(_ incoming: [FolderMark]) throws -> Int {
        let account = try account()
        return try incoming.count { mark in
            let known = try table.mark(mark.mark, named: mark.name)
            let isFromServer = account != nil && mark.account == account
            let isNews = mark.hasChanges(beyond: known)
            // Another machine may have passed a known change on to the server.
            if isNews || (isFromServer && known?.account == nil && known?.hasChanges(beyond: mark) == false) {
                try table.writeReceived(mark.merging(known))
            }
            if isFromServer, isNews || mark.isSet { try table.noteOnServer(mark) }
            return isNews
        }
    }

    /// Applies one batch of the marks that have come. Returns whether there may be more.
    func applySome() throws -> Bool {
        let batch = try table.takeUnapplied(limit: Self.batchSize)
        let account = try account()
        for mark in batch {
            let stories = try keys.keys(markedBy: table.relatedMarks(mark.mark, name: mark.name, link: mark.link))
            // The folder may be days behind the server, and would undo later changes there.
            let isLeftToServer = account != nil && mark.account == account
            for key in stories where !isLeftToServer || (mark.mark == .saved && !mark.isSet && !key.isEntry) {
                let standing = try table.standingMarks(mark.mark, name: key.name, link: key.link(for: mark.mark))
                try apply(mark.mark, isSet: !standing.isEmpty, to: key.story)
                try relay(mark.mark, of: key)
            }
            if mark.mark == .saved, mark.isSet, !isLeftToServer, try !stories.contains(where: isSavedOrQueued) {
                try saveWithoutEntry(mark)
            }
        }
        if !batch.isEmpty {
            try ChangeLog(database: database).add(.folder)
        }
        return batch.count == Self.batchSize
    }

    /// Gives the newly stored stories the marks that were waiting for them. Returns whether there may be more.
    @discardableResult
    func markNewStories() throws -> Bool {
        let stories = try keys.nameNewStories(limit: Self.batchSize)
        guard !stories.isEmpty, try database.integer("SELECT 1 FROM folder_marks LIMIT 1") != nil else {
            return stories.count == Self.batchSize
        }
        try stories.compactMap(keys.key).forEach(applyWaitingMarks)
        return stories.count == Self.batchSize
    }

    private func applyWaitingMarks(to key: FolderKey) throws {
        let account = key.isEntry ? try account() : nil
        // Any other story is saved when its mark comes, with the title that the mark brings.
        for mark in key.isEntry ? SyncedMark.allCases : [.read, .hidden] {
            let standing = try table.standingMarks(mark, name: key.name, link: key.link(for: mark))

            let standIns =
                try mark == .saved ? keys.keys(markedBy: standing).filter { !$0.isEntry && $0.story != key.story } : []
            if try standing.contains(where: { account == nil || $0.account != account })
                || standIns.contains(where: isSavedOrQueued)
            {
                try apply(mark, isSet: true, to: key.story)
                try standIns.forEach { try replace($0, with: key) }
            }
            try relay(mark, of: key)
        }
    }

    /// Passes the changes of a machine that has only the folder on to the server, and says so in this machine's files.
    private func relay(_ mark: SyncedMark, of key: FolderKey) throws {
        guard let account = try table.account(carrying: mark, of: key.story) else { return }
        let link = key.link(for: mark)
        let unsent = try table.relatedMarks(mark, name: key.name, link: link, where: "NOT is_forgotten").filter {
            $0.account != account
        }
        let cleared = try table.relatedMarks(
            mark, name: key.name, link: link, where: "was_set_on_server AND NOT is_set")
        // A mark may have come and gone before this machine saw it, and the server still has it.
        if unsent.contains(where: cleared.contains), try table.standingMarks(mark, name: key.name, link: link).isEmpty,
            try mark == .read || !isQueued(mark, of: key.story)
        {
            try unqueue(mark, of: key.story)
            try apply(mark, isSet: false, to: key.story)
            try ServerMarks(database: database, now: now).queue(mark, isSet: false, of: key.story)
        }
        for var sent in unsent {
            sent.account = account
            try table.writeOwn(sent)
        }
    }

    private func account() throws -> String? {
        try database.rows("SELECT account FROM folder") { $0.text("account") }.first
    }

    /// Applies the folder's mark, unless a local change is queued, which is newer.
    private func apply(_ mark: SyncedMark, isSet: Bool, to story: StoryID) throws {
        guard try !isQueued(mark, of: story), try marks.isSet(mark, of: story) != isSet else { return }
        try marks.set(mark, to: isSet, of: story)
        try unqueue(mark, of: story)
    }

    private func saveWithoutEntry(_ mark: FolderMark) throws {
        guard let record = mark.save, let story = record.story else { return }
        let stored = try ItemTable(database: database).story(story.id)
        try marks.save(stored ?? story, at: min(now, max(0, Timestamp(record.savedAt))))
        try keys.setName(mark.name, of: story.id)
        try unqueue(.saved, of: story.id)
        try keys.key(of: story.id).map(applyWaitingMarks)
    }

    /// A save that came before its entry may have another id than the entry, and would then show twice.
    private func replace(_ standIn: FolderKey, with entry: FolderKey) throws {
        try database.run(
            "INSERT OR IGNORE INTO saved_articles SELECT :entry, content FROM saved_articles WHERE story = :stand_in",
            ["entry": entry.story, "stand_in": standIn.story])
        try apply(.saved, isSet: false, to: standIn.story)
        try keys.setName(standIn.name + ".replaced", of: standIn.story)
    }

    private func isSavedOrQueued(_ key: FolderKey) throws -> Bool {
        try marks.isSet(.saved, of: key.story) || isQueued(.saved, of: key.story)
    }

    private static let inQueue: String = "FROM folder_queue WHERE story = :story AND mark = :mark"

    private func isQueued(_ mark: SyncedMark, of story: StoryID) throws -> Bool {
        try database.integer("SELECT 1 " + Self.inQueue, ["story": story, "mark": mark.rawValue]) != nil
    }

    private func unqueue(_ mark: SyncedMark, of story: StoryID) throws {
        try database.run("DELETE " + Self.inQueue, ["story": story, "mark": mark.rawValue])
    }
}
