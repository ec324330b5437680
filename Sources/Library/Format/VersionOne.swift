extension Migration {
    /// Version 1 held the cache too, and its ids named no service.
    static func fromVersionOne(at path: String?, cache: DatabaseFile?) -> Migration {
        var migration = Migration(from: 1, to: 3) { try $0.execute(script: VersionOne.marks) }
        migration.prepare = {
            guard let path else { return }
            do {
                try cache?.use { database in
                    try database.write(attaching: path) {
                        // Another process may have migrated the file meanwhile.
                        guard try database.hasTable("lists", in: "other") else { return }
                        try database.execute(script: VersionOne.cachedContent)
                    }
                }
            } catch let error as DatabaseError where error.isTemporary || error.suggestsDamage {
                throw error
            } catch {
                // A cache that can never be used must not keep the saves from being migrated.
            }
        }
        return migration
    }
}

private enum VersionOne {
    static let address: String = "'https://news.ycombinator.com/item?id=' || id"
    static let sharedColumns: String =
        "title, url, author, time, score, comments, publisher, picture_url, replies, poll_options, html"

    /// A number was a Hacker News item, and anything else was the address of a NewsAPI article.
    static func service(of id: String) -> String {
        "iif(\(id) GLOB '[0-9]*', 'hn:', 'newsapi:')"
    }

    static let story: String = "\(service(of: "story")) || story"

    /// Qualifies each id in a column of lines.
    static func ids(_ column: String) -> String {
        let prefix = service(of: column)
        return "iif(\(column) = '', '', \(prefix) || replace(\(column), char(10), char(10) || \(prefix)))"
    }

    /// Version 1 did not tell dead from deleted.
    static let storyValues: String = """
        \(service(of: "id")) || id, iif(id GLOB '[0-9]*', \(address), NULL), iif(withdrawn, 'deleted', NULL),
        \(sharedColumns)
        """

    static let cachedContent: String = """
        REPLACE INTO main.lists (feed, ids, former, oldest, validator, edition, stored_at)
            SELECT feed, \(ids("ids")), \(ids("former")), oldest, validator, edition, stored_at FROM other.lists;
        REPLACE INTO main.stories (id, discussion_url, removal, \(sharedColumns), discussion, validator, stored_at)
            SELECT \(storyValues), iif(id GLOB '[0-9]*', 'hn:' || id, NULL), validator, stored_at FROM other.stories;
        REPLACE INTO main.discussions SELECT 'hn:' || id, \(address), visited_at, content FROM other.discussions;
        REPLACE INTO main.replies SELECT query, at, body FROM other.replies;
        """

    static let marks: String = """
        \(Schema.tablesOfVersionThree)
        INSERT INTO followed_stories SELECT \(story), until, comments FROM follows;
        INSERT INTO story_alerts SELECT \(story), reason, at, new_comments, visited, silent, NULL FROM alerts;
        INSERT INTO feed_arrivals SELECT feed, \(story), at, seen FROM arrivals;
        INSERT INTO recap_entries SELECT \(story), reached_at, best_rank FROM recap;

        CREATE TABLE saved_stories AS SELECT \(story) AS story, at AS saved_at FROM saved;
        CREATE TABLE read_stories AS SELECT \(story) AS story, comments, at AS read_at FROM opened;
        CREATE TABLE hidden_stories (story, hidden_at);
        CREATE TABLE wanted_copies (story);
        CREATE TABLE kept_articles (url, content);
        CREATE TABLE kept_discussions (id, url, visited_at, content);
        CREATE TABLE revision AS SELECT random() AS file;

        CREATE TABLE kept_stories (
            id TEXT PRIMARY KEY, discussion_url, removal, \(sharedColumns), discussion, discussion_comment, answers);
        INSERT INTO kept_stories SELECT \(storyValues), iif(id GLOB '[0-9]*', id, NULL), NULL, NULL FROM stories
            WHERE id IN (SELECT story FROM saved UNION SELECT story FROM alerts UNION SELECT story FROM opened);
        -- A discussion holds a copy of its story, which may have outlasted the story's own row.
        INSERT OR IGNORE INTO kept_stories (id, discussion, discussion_url, title, url, author, time, replies, poll_options)
            SELECT 'hn:' || id, id, \(address), content ->> '$.story.title', content ->> '$.story.url',
                content ->> '$.story.author', content ->> '$.story.time', '', ''
            FROM discussions WHERE json_valid(content) AND content ->> '$.story.title' IS NOT NULL;

        DROP TABLE saved; DROP TABLE follows; DROP TABLE opened; DROP TABLE alerts; DROP TABLE arrivals;
        DROP TABLE recap; DROP TABLE lists; DROP TABLE stories; DROP TABLE discussions; DROP TABLE replies;
        """
}
