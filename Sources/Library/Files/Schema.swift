/// The format of one of the store's files. SQLite's `user_version` says which version a file has.
struct Schema: Sendable {
    /// The tables of version 1, 2 and so on. Add to the end; never edit one.
    let versions: [String]
    /// Whether a commit waits for the disk. A file that does not may be damaged by a power cut.
    let isDurable: Bool

    var currentVersion: Int { versions.count }

    func create(version: Int, in database: Database) throws {
        try database.execute(script: versions[version - 1])
        try database.execute(script: "PRAGMA user_version = \(version)")
    }
}

extension Schema {
    /// The columns that hold a `Story`. The text is last, so that the rest can be read without it.
    static let storyColumns: String = """
        id TEXT PRIMARY KEY, title TEXT NOT NULL, url TEXT, author TEXT, time INTEGER, score INTEGER,
        comments INTEGER, publisher TEXT, picture_url TEXT, discussion INTEGER, discussion_comment INTEGER,
        discussion_url TEXT, replies TEXT NOT NULL, poll_options TEXT NOT NULL, removal TEXT, validator TEXT,
        stored_at REAL NOT NULL DEFAULT (unixepoch()), html TEXT
        """

    /// `newsbell.db`: what the user made, and what cannot be fetched again.
    static let userData: Schema = Schema(
        versions: [versionOneTables, userDataTables, userDataTables + userDataAdditions], isDurable: true)

    /// `cache.db`: what can be fetched again, and a spare copy of the saves.
    static let cache: Schema = Schema(versions: [cacheTables, cacheTables + cacheAdditions], isDurable: false)

    /// What version 3 of `newsbell.db` adds to version 2.
    static let userDataAdditions: String = """
        CREATE TABLE article_places (
            url TEXT PRIMARY KEY, block INTEGER NOT NULL, lines_passed INTEGER NOT NULL,
            read_at REAL NOT NULL DEFAULT (unixepoch())) WITHOUT ROWID;
        CREATE TABLE wanted_copies (story TEXT PRIMARY KEY) WITHOUT ROWID;
        CREATE TABLE kept_articles (url TEXT PRIMARY KEY, content TEXT NOT NULL);
        CREATE TABLE kept_discussions (\(discussionColumns));
        CREATE TABLE hidden_stories (story TEXT PRIMARY KEY, hidden_at REAL NOT NULL) WITHOUT ROWID;
        ALTER TABLE story_alerts ADD COLUMN rule TEXT;
        CREATE TABLE alert_commands (story TEXT, reason TEXT, ran_at REAL NOT NULL, PRIMARY KEY (story, reason)) WITHOUT ROWID;
        ALTER TABLE kept_stories ADD COLUMN answers TEXT;
        CREATE TABLE sitting (only INTEGER PRIMARY KEY CHECK (only = 1), last_key_at REAL NOT NULL, previous_end REAL);
        PRAGMA user_version = 3;
        """

    /// What version 2 of `cache.db` adds to version 1.
    static let cacheAdditions: String = """
        CREATE TABLE articles (url TEXT PRIMARY KEY, fetched_at REAL NOT NULL, content TEXT NOT NULL);
        CREATE TABLE downloads (story TEXT PRIMARY KEY, url TEXT, discussion INTEGER, downloaded_at REAL NOT NULL);
        ALTER TABLE lists ADD COLUMN changed_at REAL;
        ALTER TABLE stories ADD COLUMN answers TEXT;
        ALTER TABLE spare_stories ADD COLUMN answers TEXT;
        PRAGMA user_version = 2;
        """

    private static let discussionColumns: String =
        "id INTEGER PRIMARY KEY, story TEXT NOT NULL, url TEXT NOT NULL, visited_at REAL NOT NULL, content TEXT NOT NULL"

    private static let cacheTables: String = """
        CREATE TABLE lists (
            feed TEXT PRIMARY KEY, ids TEXT NOT NULL, former TEXT NOT NULL, oldest INTEGER, validator TEXT,
            edition TEXT NOT NULL, stored_at REAL NOT NULL DEFAULT (unixepoch()));
        CREATE TABLE stories (\(storyColumns));
        CREATE TABLE discussions (\(discussionColumns));
        CREATE TABLE replies (query TEXT PRIMARY KEY, at REAL NOT NULL, body TEXT NOT NULL);
        CREATE TABLE spare_saves (story TEXT PRIMARY KEY, saved_at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE spare_stories (\(storyColumns));
        CREATE TABLE spare_origin (only INTEGER PRIMARY KEY CHECK (only = 1), file INTEGER NOT NULL);
        """

    /// Version 1 has `visits` and `requests` too, and they stay as they are. The other names are new, so that a pane
    /// of that release which is still running fails to write, and says so, instead of writing what cannot be read.
    private static let userDataTables: String = """
        CREATE TABLE saved_stories (story TEXT PRIMARY KEY, saved_at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE followed_stories (
            story TEXT PRIMARY KEY, until REAL NOT NULL, comments INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE read_stories (
            story TEXT PRIMARY KEY, comments INTEGER NOT NULL, read_at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE kept_stories (\(storyColumns));
        CREATE TABLE story_alerts (
            story TEXT, reason TEXT, raised_at REAL NOT NULL, new_comments INTEGER NOT NULL, visited INTEGER NOT NULL,
            silent INTEGER NOT NULL, PRIMARY KEY (story, reason)) WITHOUT ROWID;
        CREATE TABLE feed_arrivals (
            feed TEXT, story TEXT, arrived_at REAL NOT NULL, seen INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (feed, story)) WITHOUT ROWID;
        CREATE TABLE recap_entries (
            story TEXT PRIMARY KEY, reached_at REAL NOT NULL, best_rank INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE IF NOT EXISTS visits (id INTEGER PRIMARY KEY, visited_at REAL, newest_seen INTEGER, place TEXT);
        CREATE TABLE IF NOT EXISTS requests (at REAL NOT NULL, query TEXT NOT NULL, automatic INTEGER NOT NULL);
        CREATE TABLE revision (only INTEGER PRIMARY KEY CHECK (only = 1), file INTEGER NOT NULL, number INTEGER NOT NULL);
        INSERT INTO revision (only, file, number) VALUES (1, random(), 0);
        """

    private static let versionOneTables: String = """
        CREATE TABLE lists (
            feed TEXT PRIMARY KEY, ids TEXT NOT NULL, former TEXT NOT NULL, oldest INTEGER, validator TEXT,
            edition TEXT NOT NULL, stored_at REAL NOT NULL DEFAULT (unixepoch()));
        CREATE TABLE stories (
            id TEXT PRIMARY KEY, title TEXT NOT NULL, url TEXT, author TEXT, time INTEGER, score INTEGER,
            comments INTEGER, publisher TEXT, html TEXT, picture_url TEXT, replies TEXT NOT NULL,
            poll_options TEXT NOT NULL, withdrawn INTEGER NOT NULL, validator TEXT,
            stored_at REAL NOT NULL DEFAULT (unixepoch()));
        CREATE TABLE discussions (id INTEGER PRIMARY KEY, visited_at REAL NOT NULL, content TEXT NOT NULL);
        CREATE TABLE visits (id INTEGER PRIMARY KEY, visited_at REAL, newest_seen INTEGER, place TEXT);
        CREATE TABLE arrivals (
            feed TEXT, story TEXT, at REAL NOT NULL, seen INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (feed, story)) WITHOUT ROWID;
        CREATE TABLE opened (story TEXT PRIMARY KEY, comments INTEGER NOT NULL, at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE saved (story TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE follows (story TEXT PRIMARY KEY, until REAL NOT NULL, comments INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE alerts (
            story TEXT, reason TEXT, at REAL NOT NULL, new_comments INTEGER NOT NULL, visited INTEGER NOT NULL,
            silent INTEGER NOT NULL, PRIMARY KEY (story, reason)) WITHOUT ROWID;
        CREATE TABLE recap (
            story TEXT PRIMARY KEY, reached_at REAL NOT NULL, best_rank INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE requests (at REAL NOT NULL, query TEXT NOT NULL, automatic INTEGER NOT NULL);
        CREATE TABLE replies (query TEXT PRIMARY KEY, at REAL NOT NULL, body TEXT NOT NULL);
        """
}
