enum Schema {
    struct NewerVersion: Error {}

    /// A file's `user_version` is the number of these that it has had. Add to the end; never edit one.
    static let migrations: [(name: String, script: String)] = [
        (
            "content, marks and the request ledger",
            """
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
            CREATE TABLE recap (story TEXT PRIMARY KEY, reached_at REAL NOT NULL, best_rank INTEGER NOT NULL) WITHOUT ROWID;
            CREATE TABLE requests (at REAL NOT NULL, query TEXT NOT NULL, automatic INTEGER NOT NULL);
            CREATE TABLE replies (query TEXT PRIMARY KEY, at REAL NOT NULL, body TEXT NOT NULL);
            """
        )
    ]

    static func migrate(_ database: Database) throws {
        let found = try version(of: database)
        try database.useWriteAheadLog()
        guard found < migrations.count else { return }
        try database.transaction {
            // Another pane may have migrated while this one waited for the lock.
            for migration in migrations.dropFirst(try version(of: database)) {
                try database.execute(script: migration.script)
            }
            try database.execute(script: "PRAGMA user_version = \(migrations.count)")
        }
    }

    static func version(of database: Database) throws -> Int {
        let version = try database.pragma("user_version")
        guard version <= migrations.count else { throw NewerVersion() }
        return max(0, version)
    }
}
