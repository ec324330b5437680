extension Schema {
    /// The tables for syncing. `server` and `folder` get their one row when that kind of sync is first used.
    static let syncTables: String = serverTables + folderTables + queueTriggers

    private static let serverTables: String = """
        CREATE TABLE server (
            only INTEGER PRIMARY KEY CHECK (only = 1), account TEXT NOT NULL, origin TEXT NOT NULL, stage INTEGER NOT NULL,
            feeds_version INTEGER NOT NULL DEFAULT 0, tried_at REAL, error TEXT, claimed_at REAL, done INTEGER, total INTEGER);
        CREATE TABLE server_feeds (
            stream TEXT PRIMARY KEY, url TEXT NOT NULL, address TEXT NOT NULL, title TEXT, groups TEXT NOT NULL,
            is_loaded INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE server_requests (
            address TEXT PRIMARY KEY, title TEXT, groups TEXT NOT NULL, is_removal INTEGER NOT NULL,
            refusal TEXT, refused_at REAL);
        CREATE TABLE server_entries (
            id INTEGER PRIMARY KEY, story TEXT NOT NULL UNIQUE, stream TEXT NOT NULL, signature TEXT NOT NULL);
        CREATE TABLE server_queue (\(queueColumns)) WITHOUT ROWID;
        """

    private static let folderTables: String = """
        CREATE TABLE folder (
            only INTEGER PRIMARY KEY CHECK (only = 1), path TEXT NOT NULL, salt INTEGER NOT NULL, account TEXT,
            named_up_to INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE folder_files (name TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
        -- `place` is set for the marks that this machine has changed, and gives their order in its files.
        CREATE TABLE folder_marks (
            name TEXT, mark TEXT, link TEXT, clocks TEXT NOT NULL, is_set INTEGER NOT NULL, account TEXT, save TEXT,
            place INTEGER, is_unwritten INTEGER NOT NULL DEFAULT 0, is_unapplied INTEGER NOT NULL DEFAULT 0,
            is_forgotten INTEGER NOT NULL DEFAULT 0, was_set_on_server INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (name, mark));
        CREATE INDEX folder_marks_by_link ON folder_marks (link) WHERE link IS NOT NULL;
        CREATE INDEX folder_marks_by_place ON folder_marks (place) WHERE place IS NOT NULL;
        CREATE INDEX folder_marks_unwritten ON folder_marks (place) WHERE is_unwritten;
        CREATE INDEX folder_marks_unapplied ON folder_marks (name) WHERE is_unapplied;
        CREATE INDEX states_by_folder_name ON states (folder_name) WHERE folder_name IS NOT NULL;
        CREATE TABLE folder_queue (\(queueColumns)) WITHOUT ROWID;
        """

    private static let queueColumns: String = """
        story TEXT, mark TEXT, is_set INTEGER NOT NULL, at INTEGER NOT NULL DEFAULT (unixepoch()), PRIMARY KEY (story, mark)
        """

    /// Triggers queue each change of a mark in the transaction that makes it, so that no writer and no crash can skip it.
    private static let queueTriggers: String = {
        func queueing(_ mark: SyncedMark, of story: String, isSet: String) -> String {
            let row = "(story, mark, is_set) SELECT \(story), '\(mark.rawValue)', \(isSet)"
            let replacing = "ON CONFLICT DO UPDATE SET is_set = excluded.is_set, at = excluded.at;"
            let forFolder = "INSERT INTO folder_queue \(row) FROM folder WHERE true \(replacing)"
            let forServer =
                "INSERT INTO server_queue \(row) FROM server, states WHERE story = \(story) AND is_entry \(replacing)"
            return forFolder + (SyncedMark.onServer.contains(mark) ? forServer : "")
        }
        let read = queueing(.read, of: "new.story", isSet: "new.is_read")
        let hidden = queueing(.hidden, of: "new.story", isSet: "new.hidden_at IS NOT NULL")
        let saved = queueing(.saved, of: "new.id", isSet: "new.unsaved_at IS NULL")
        return """
            CREATE TRIGGER read_added AFTER INSERT ON states WHEN new.is_read BEGIN \(read) END;
            CREATE TRIGGER read_changed AFTER UPDATE OF is_read ON states WHEN old.is_read != new.is_read BEGIN \(read) END;
            CREATE TRIGGER hidden_added AFTER INSERT ON states WHEN new.hidden_at IS NOT NULL BEGIN \(hidden) END;
            CREATE TRIGGER hidden_changed AFTER UPDATE OF hidden_at ON states
                WHEN (old.hidden_at IS NULL) != (new.hidden_at IS NULL) BEGIN \(hidden) END;
            CREATE TRIGGER save_added AFTER INSERT ON saves WHEN new.unsaved_at IS NULL BEGIN \(saved) END;
            CREATE TRIGGER save_changed AFTER UPDATE OF unsaved_at ON saves
                WHEN (old.unsaved_at IS NULL) != (new.unsaved_at IS NULL) BEGIN \(saved) END;
            """
    }()

    /// After damage, a mark that is missing here must not be taken for one that the user removed.
    static let mendingSync: String = """
        UPDATE server SET stage = \(ServerStage.merging.rawValue);
        DELETE FROM server_entries WHERE story NOT IN (SELECT story FROM states) OR stream NOT IN (SELECT stream FROM server_feeds);
        DELETE FROM folder_files;
        UPDATE folder SET named_up_to = 0;
        """
}
