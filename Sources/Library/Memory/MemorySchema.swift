extension Schema {
    /// `memory.db`: the history, and the texts that can be searched.
    static let memory: Schema = Schema(versions: [memoryTables, memoryTables + memoryAdditions], isDurable: true)

    /// What version 2 adds to version 1: an index of the titles alone. To find them in `words`, FTS5 would have to pass
    /// over every text that has the word.
    static let memoryAdditions: String = {
        let adding = "INSERT INTO title_words (rowid, title) VALUES (new.number, new.title);"
        let removing = "INSERT INTO title_words (title_words, rowid, title) VALUES ('delete', old.number, old.title);"
        return """
            CREATE VIRTUAL TABLE title_words USING fts5 (title, \(indexOptions));
            INSERT INTO title_words (title_words) VALUES ('rebuild');
            CREATE TRIGGER title_added AFTER INSERT ON texts BEGIN \(adding) END;
            CREATE TRIGGER title_changed AFTER UPDATE OF title ON texts BEGIN \(removing) \(adding) END;
            CREATE TRIGGER title_removed AFTER DELETE ON texts BEGIN \(removing) END;
            PRAGMA user_version = 2;
            """
    }()

    /// An index ignores case, accents and English endings.
    private static let indexOptions: String =
        "content = texts, content_rowid = number, tokenize = 'porter unicode61 remove_diacritics 2'"

    private static let textColumns: [String] = ["title", "source", "own", "article", "comments"]

    private static func values(of row: String) -> String {
        (["number"] + textColumns).map { row + "." + $0 }.joined(separator: ", ")
    }

    /// `words` is the index of `texts`, and the triggers keep it so.
    private static let memoryTables: String = {
        let columns = textColumns.joined(separator: ", ")
        let adding = "INSERT INTO words (rowid, \(columns)) VALUES (\(values(of: "new")));"
        let removing = "INSERT INTO words (words, rowid, \(columns)) VALUES ('delete', \(values(of: "old")));"
        return """
            CREATE TABLE stories (\(storyColumns), answers TEXT);
            CREATE TABLE entries (
                number INTEGER PRIMARY KEY, story TEXT NOT NULL UNIQUE, url TEXT, discussion INTEGER, read_at REAL,
                kept_at REAL NOT NULL);
            CREATE INDEX entries_by_url ON entries (url);
            CREATE INDEX entries_by_discussion ON entries (discussion);
            CREATE INDEX entries_by_reading ON entries (read_at);
            CREATE TABLE earlier_reading (only INTEGER PRIMARY KEY CHECK (only = 1));
            CREATE TABLE texts (number INTEGER PRIMARY KEY, \(columns));
            CREATE VIRTUAL TABLE words USING fts5 (\(columns), \(indexOptions));
            CREATE TRIGGER text_added AFTER INSERT ON texts BEGIN \(adding) END;
            CREATE TRIGGER text_changed AFTER UPDATE ON texts BEGIN \(removing) \(adding) END;
            CREATE TRIGGER text_removed AFTER DELETE ON texts BEGIN \(removing) END;
            """
    }()
}
