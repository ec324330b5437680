extension Schema {
    /// `newsbell.db`: everything that cannot be fetched again.
    /// - Parameter cache: Receives the cached content of a version 1 file. Nil for a copy in memory.
    /// - Parameter path: The file's path.
    static func library(at path: String? = nil, cache: DatabaseFile? = nil) -> Schema {
        Schema(
            version: 4, tables: tablesOfVersionThree + tablesOfVersionFour, isDurable: true,
            migrations: [.fromVersionOne(at: path, cache: cache), .fromVersionThree(at: path)],
            connectionSetup: listTables, mend: mendLibrary)
    }

    /// The columns that hold a `Story`, apart from its id and text. `StoryColumns` reads and writes them.
    static let storyColumns: String = """
        title TEXT NOT NULL, url TEXT, author TEXT, time INTEGER, score INTEGER, comments INTEGER, publisher TEXT,
        picture_url TEXT, discussion TEXT, discussion_comment TEXT, discussion_url TEXT,
        replies TEXT NOT NULL DEFAULT '', poll_options TEXT NOT NULL DEFAULT '', removal TEXT, answers TEXT,
        media_url TEXT, media_type TEXT, media_seconds INTEGER, tags TEXT
        """

    /// The tables that version 4 took over unchanged.
    static let tablesOfVersionThree: String = """
        CREATE TABLE followed_stories (
            story TEXT PRIMARY KEY, until REAL NOT NULL, comments INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE story_alerts (
            story TEXT, reason TEXT, raised_at REAL NOT NULL, new_comments INTEGER NOT NULL, visited INTEGER NOT NULL,
            silent INTEGER NOT NULL, rule TEXT, PRIMARY KEY (story, reason)) WITHOUT ROWID;
        CREATE TABLE alert_commands (
            story TEXT, reason TEXT, ran_at REAL NOT NULL, PRIMARY KEY (story, reason)) WITHOUT ROWID;
        CREATE TABLE feed_arrivals (
            feed TEXT, story TEXT, arrived_at REAL NOT NULL, seen INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (feed, story)) WITHOUT ROWID;
        CREATE TABLE recap_entries (
            story TEXT PRIMARY KEY, reached_at REAL NOT NULL, best_rank INTEGER NOT NULL) WITHOUT ROWID;
        CREATE TABLE article_places (
            url TEXT PRIMARY KEY, block INTEGER NOT NULL, lines_passed INTEGER NOT NULL,
            read_at REAL NOT NULL DEFAULT (unixepoch())) WITHOUT ROWID;
        CREATE TABLE sitting (only INTEGER PRIMARY KEY CHECK (only = 1), last_key_at REAL NOT NULL, previous_end REAL);
        CREATE TABLE IF NOT EXISTS requests (at REAL NOT NULL, query TEXT NOT NULL, automatic INTEGER NOT NULL);
        """

    static let tablesOfVersionFour: String = """
        CREATE TABLE library (only INTEGER PRIMARY KEY CHECK (only = 1), identity INTEGER NOT NULL, pruned_at REAL,
            erasures INTEGER NOT NULL DEFAULT 0);
        INSERT INTO library (only, identity) VALUES (1, random());

        ALTER TABLE requests ADD COLUMN service TEXT NOT NULL DEFAULT 'newsapi';
        CREATE TABLE changes (
            number INTEGER PRIMARY KEY, kind TEXT NOT NULL, story TEXT, feed INTEGER,
            at INTEGER NOT NULL DEFAULT (unixepoch()));

        -- One row for each story that is marked or stored. It outlives the story's rows in all other tables.
        -- `feed` and `time` are set while the story is a stored entry, so that lists need no other table.
        -- An import sets no mark that the user has once taken off, which the `was_` columns record.
        CREATE TABLE states (
            number INTEGER PRIMARY KEY AUTOINCREMENT, story TEXT NOT NULL UNIQUE, link TEXT,
            has_discussion INTEGER NOT NULL DEFAULT 0, is_entry INTEGER NOT NULL DEFAULT 0,
            is_read INTEGER NOT NULL DEFAULT 0, read_at REAL, comments_read INTEGER, read_batch INTEGER,
            is_unseen INTEGER NOT NULL DEFAULT 0, seen_batch INTEGER, hidden_at REAL, visited_at REAL,
            feed INTEGER, time INTEGER, is_repeat INTEGER NOT NULL DEFAULT 0, folder_name TEXT,
            was_marked_unread INTEGER NOT NULL DEFAULT 0, was_unsaved INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX states_by_link ON states (link) WHERE link IS NOT NULL;
        CREATE INDEX states_by_visit ON states (visited_at) WHERE visited_at IS NOT NULL;
        CREATE INDEX states_by_feed ON states (feed, time, number, is_read, hidden_at, is_repeat) WHERE feed IS NOT NULL;
        CREATE INDEX states_left_out ON states (feed) WHERE hidden_at IS NOT NULL OR is_repeat;
        CREATE INDEX states_by_time ON states (time, number, feed, hidden_at, is_repeat) WHERE feed IS NOT NULL;
        CREATE INDEX states_unread ON states (time, number, feed, is_read, hidden_at, is_repeat)
            WHERE feed IS NOT NULL AND NOT is_read;
        CREATE INDEX states_unseen ON states (time, number, feed, is_unseen, hidden_at, is_repeat)
            WHERE feed IS NOT NULL AND is_unseen;

        -- `kept_at` is when the story was last read, saved or downloaded. While it is set, the story can be searched.
        CREATE TABLE items (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL, \(storyColumns), kept_at REAL,
            text_bytes INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX items_kept ON items (kept_at, text_bytes) WHERE kept_at IS NOT NULL;
        CREATE TABLE bodies (number INTEGER PRIMARY KEY, html TEXT NOT NULL);

        CREATE TABLE feeds (
            number INTEGER PRIMARY KEY, address TEXT NOT NULL, title TEXT, moved_to TEXT, etag TEXT,
            last_modified TEXT, body_hash TEXT, checked_at REAL, confirmed_at REAL, claimed_at REAL,
            suggested_interval REAL, paused_until REAL, error TEXT, failures INTEGER, unreachable INTEGER, gone INTEGER,
            loaded INTEGER, subscribed_at REAL, fetched_whole_at REAL, failing_since REAL, size INTEGER);
        CREATE TABLE folded_groups (name TEXT PRIMARY KEY) WITHOUT ROWID;
        CREATE INDEX feeds_claimed ON feeds (claimed_at) WHERE claimed_at IS NOT NULL;
        CREATE TABLE entries (
            number INTEGER PRIMARY KEY, feed INTEGER NOT NULL, guid TEXT, link TEXT, stated_time INTEGER,
            content_hash TEXT NOT NULL, stored_at REAL NOT NULL, is_backlog INTEGER NOT NULL,
            has_left INTEGER NOT NULL DEFAULT 0);
        -- What another reader had read, by `EntryFingerprint.readKey`, for feeds that have yet to be fetched.
        CREATE TABLE awaited_reads (key TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
        CREATE TABLE announced_entries (list TEXT PRIMARY KEY, up_to INTEGER NOT NULL) WITHOUT ROWID;

        CREATE TABLE saves (
            id TEXT PRIMARY KEY, saved_at REAL NOT NULL, unsaved_at REAL, needs_copies INTEGER NOT NULL DEFAULT 0,
            \(storyColumns), html TEXT);
        CREATE INDEX saves_by_time ON saves (saved_at, id, unsaved_at);
        CREATE INDEX saves_by_url ON saves (url);
        CREATE INDEX saves_by_discussion ON saves (discussion);
        CREATE TABLE saved_articles (story TEXT PRIMARY KEY, content TEXT NOT NULL);
        CREATE TABLE saved_discussions (\(discussionColumns));
        CREATE TABLE discussion_places (
            story TEXT PRIMARY KEY, visited_at REAL, newest_seen INTEGER, place TEXT) WITHOUT ROWID;

        \(entryCounts)
        \(searchTables)
        \(syncTables)
        """

    static let discussionColumns: String =
        "story TEXT PRIMARY KEY, url TEXT NOT NULL, visited_at REAL NOT NULL, content TEXT NOT NULL"

    /// Each web feed's entries, including the hidden and the muted. Counting 200,000 rows would take 80 ms.
    private static let entryCounts: String = {
        let adding = """
            INSERT INTO entry_counts SELECT new.feed, 1, NOT new.is_read WHERE new.feed IS NOT NULL
                ON CONFLICT DO UPDATE SET total = total + 1, unread = unread + excluded.unread;
            """
        let removing =
            "UPDATE entry_counts SET total = total - 1, unread = unread - (NOT old.is_read) WHERE feed = old.feed;"
        return """
            CREATE TABLE entry_counts (feed INTEGER PRIMARY KEY, total INTEGER NOT NULL, unread INTEGER NOT NULL);
            CREATE TRIGGER state_added AFTER INSERT ON states BEGIN \(adding) END;
            CREATE TRIGGER state_changed AFTER UPDATE OF feed, is_read ON states BEGIN \(removing) \(adding) END;
            """
    }()

    /// `words` indexes `texts`, ignoring case, accents and English endings. `title_words` indexes the titles alone,
    /// which FTS5 could find in `words` only by visiting every text that has the word.
    private static let searchTables: String = {
        let options = "content = texts, content_rowid = number, tokenize = 'porter unicode61 remove_diacritics 2'"
        let columns = "title, source, own, article, comments"
        let adding = """
            INSERT INTO words (rowid, \(columns))
                VALUES (new.number, new.title, new.source, new.own, new.article, new.comments);
            INSERT INTO title_words (rowid, title) VALUES (new.number, new.title);
            """
        let removing = """
            INSERT INTO words (words, rowid, \(columns))
                VALUES ('delete', old.number, old.title, old.source, old.own, old.article, old.comments);
            INSERT INTO title_words (title_words, rowid, title) VALUES ('delete', old.number, old.title);
            """
        return """
            CREATE TABLE unindexed (number INTEGER PRIMARY KEY);
            CREATE TABLE texts (number INTEGER PRIMARY KEY, \(columns));
            CREATE VIRTUAL TABLE words USING fts5 (\(columns), \(options));
            CREATE VIRTUAL TABLE title_words USING fts5 (title, \(options));
            CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN \(adding) END;
            CREATE TRIGGER text_changed AFTER UPDATE ON texts BEGIN \(removing) \(adding) END;
            CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN \(removing) END;
            """
    }()

    /// Each open `PagedList` keeps here its web feeds, and the rows that its mutes and its filter match.
    static let listTables: String = """
        CREATE TEMP TABLE IF NOT EXISTS list_sources (list INTEGER, feed INTEGER, PRIMARY KEY (list, feed)) WITHOUT ROWID;
        CREATE TEMP TABLE IF NOT EXISTS list_matches (
            list INTEGER, feed INTEGER, number INTEGER, is_muted INTEGER, passes_filter INTEGER,
            PRIMARY KEY (list, feed, number)) WITHOUT ROWID;
        """
}
