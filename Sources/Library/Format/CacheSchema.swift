extension Schema {
    /// `cache.db`: what can be fetched again, and a spare copy of the saves.
    static var cache: Schema {
        Schema(version: 3, tables: cacheTables, isDurable: false, migrations: [cacheFromVersionTwo])
    }

    private static let cacheTables: String = """
        CREATE TABLE lists (
            feed TEXT PRIMARY KEY, ids TEXT NOT NULL, former TEXT NOT NULL, oldest INTEGER, validator TEXT,
            edition TEXT NOT NULL, stored_at REAL NOT NULL DEFAULT (unixepoch()), changed_at REAL);
        CREATE TABLE stories (\(cachedStoryColumns));
        CREATE TABLE discussions (\(discussionColumns));
        CREATE TABLE articles (url TEXT PRIMARY KEY, fetched_at REAL NOT NULL, content TEXT NOT NULL);
        CREATE TABLE downloads (story TEXT PRIMARY KEY, url TEXT, discussion TEXT, downloaded_at REAL NOT NULL);
        CREATE TABLE replies (query TEXT PRIMARY KEY, at REAL NOT NULL, body TEXT NOT NULL);
        CREATE TABLE spare_saves (story TEXT PRIMARY KEY, saved_at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE spare_stories (\(cachedStoryColumns));
        CREATE TABLE spare_origin (only INTEGER PRIMARY KEY CHECK (only = 1), file INTEGER NOT NULL);
        """

    /// The text is last, so that the rest can be read without it.
    private static let cachedStoryColumns: String =
        "id TEXT PRIMARY KEY, \(storyColumns), validator TEXT, stored_at REAL NOT NULL DEFAULT (unixepoch()), html TEXT"

    /// Version 2 named a discussion by its Hacker News number, and also cached lists that the library now has.
    private static var cacheFromVersionTwo: Migration {
        Migration(from: 2, to: 3) { database in
            let qualifying = "SET discussion = 'hn:' || discussion, discussion_comment = 'hn:' || discussion_comment"
            for table in ["stories", "spare_stories"] {
                for column in ["media_url TEXT", "media_type TEXT", "media_seconds INTEGER", "tags TEXT"] {
                    try database.execute(script: "ALTER TABLE \(table) ADD COLUMN \(column)")
                }
            }
            try database.execute(
                script: """
                    UPDATE stories \(qualifying);
                    UPDATE spare_stories \(qualifying);
                    UPDATE downloads SET discussion = 'hn:' || discussion;
                    ALTER TABLE discussions RENAME TO numbered_discussions;
                    CREATE TABLE discussions (\(discussionColumns));
                    INSERT INTO discussions SELECT 'hn:' || id, url, visited_at, content FROM numbered_discussions;
                    DROP TABLE numbered_discussions;
                    DELETE FROM lists WHERE edition = 'from the memory' OR ids LIKE 'web:%';
                    DELETE FROM stories WHERE id LIKE 'web:%' AND id NOT IN (SELECT story FROM downloads);
                    """)
        }
    }
}
