import NewsbellModel

extension Migration {
    /// Version 3 had a table for each kind of mark. Its history and entries were in other files, which
    /// `SideFile` merges in afterwards.
    static func fromVersionThree(at path: String?) -> Migration {
        Migration(from: 3, to: 4) { database in
            let hasHistoryFile = path.map { ($0.parentFolder + "/" + SideFile.historyName).isExistingFile } ?? false
            try database.execute(script: Schema.tablesOfVersionFour + VersionThree.marks)
            if !hasHistoryFile {
                try database.execute(script: VersionThree.historyFromReadMarks)
            }
            try VersionThree.addLinks(in: database)
            try database.execute(script: VersionThree.dropping)
        }
    }
}

enum VersionThree {
    /// The columns of a story that keep their values.
    static let sharedColumns: String =
        "url, author, time, score, comments, publisher, picture_url, discussion_url, removal, answers"
    static let storyColumns: String = "title, discussion, discussion_comment, replies, poll_options, \(sharedColumns)"
    /// The values for `storyColumns`, after the title. Version 3 named a post by its Hacker News number.
    static let valuesAfterTitle: String = """
        'hn:' || discussion, 'hn:' || discussion_comment, coalesce(replies, ''), coalesce(poll_options, ''),
        \(sharedColumns)
        """

    /// Adds a state for each id that the query gives in its column `story`. Version 3 marked a link by an id of the
    /// form `link:HASH`. Such a mark becomes a state that has the link and belongs to no story.
    static func addingStates(for query: String) -> String {
        """
        INSERT OR IGNORE INTO main.states (story, link, has_discussion, is_entry)
            SELECT story, iif(story LIKE 'link:%', substr(story, 6), NULL), story LIKE 'hn:%', story LIKE 'web:%'
            FROM (\(query));
        """
    }

    /// Gives the stored stories other than entries the hashes of their links, which SQL cannot compute.
    static func addLinks(in database: Database) throws {
        let query = """
            SELECT number, url FROM main.items JOIN main.states USING (number)
            WHERE link IS NULL AND NOT is_entry AND discussion_comment IS NULL
            """
        for (number, link) in try database.rows(query, read: { ($0.value("number"), $0.text("url")?.linkHash) }) {
            try database.run(
                "UPDATE main.states SET link = :link WHERE number = :number", ["number": number, "link": link])
        }
    }

    private static let markedStories: String = """
        SELECT story FROM read_stories UNION SELECT story FROM hidden_stories UNION SELECT story FROM saved_stories
        UNION SELECT id FROM kept_stories UNION SELECT story FROM feed_arrivals WHERE story LIKE 'web:%' AND NOT seen
        """

    fileprivate static let marks: String = """
        UPDATE library SET identity = coalesce((SELECT file FROM revision), identity);
        \(addingStates(for: markedStories))
        -- A count of 9,999,999 stood for a story that was marked before it had loaded.
        UPDATE states SET is_read = 1, read_at = old.read_at, comments_read = nullif(old.comments, 9999999)
            FROM read_stories AS old WHERE old.story = states.story;
        UPDATE states SET hidden_at = old.hidden_at FROM hidden_stories AS old WHERE old.story = states.story;
        UPDATE states SET is_unseen = 1 WHERE is_entry AND story IN (SELECT story FROM feed_arrivals WHERE NOT seen);
        DELETE FROM feed_arrivals WHERE story LIKE 'web:%';

        INSERT INTO saves (id, saved_at, needs_copies, html, \(storyColumns))
            SELECT story, saved_at, story IN (SELECT story FROM wanted_copies), html, coalesce(title, story),
                \(valuesAfterTitle)
            FROM saved_stories LEFT JOIN kept_stories ON id = story;
        INSERT INTO saved_articles SELECT id, content FROM saves JOIN kept_articles USING (url);
        INSERT INTO saved_discussions SELECT 'hn:' || id, url, visited_at, content FROM kept_discussions;
        INSERT INTO discussion_places SELECT 'hn:' || id, visited_at, newest_seen, place FROM visits;

        INSERT INTO items (number, id, kept_at, \(storyColumns))
            SELECT number, id, (SELECT saved_at FROM saves WHERE saves.id = old.id), title, \(valuesAfterTitle)
            FROM kept_stories AS old JOIN (SELECT number, story FROM states) ON story = id;
        INSERT INTO bodies SELECT number, html FROM kept_stories JOIN states ON story = id WHERE html IS NOT NULL;
        INSERT INTO unindexed SELECT number FROM items WHERE kept_at IS NOT NULL;
        """

    /// Version 1 had no history apart from its read marks.
    fileprivate static let historyFromReadMarks: String = """
        UPDATE states SET visited_at = read_at WHERE is_read AND number IN (SELECT number FROM items);
        UPDATE items SET kept_at = visited_at FROM states WHERE states.number = items.number AND visited_at IS NOT NULL;
        INSERT OR IGNORE INTO unindexed SELECT number FROM items WHERE kept_at IS NOT NULL;
        """

    fileprivate static let dropping: String = """
        DROP TABLE saved_stories; DROP TABLE read_stories; DROP TABLE hidden_stories; DROP TABLE kept_stories;
        DROP TABLE kept_articles; DROP TABLE kept_discussions; DROP TABLE wanted_copies; DROP TABLE visits;
        DROP TABLE revision; DROP TABLE IF EXISTS retired_stories;
        """
}
