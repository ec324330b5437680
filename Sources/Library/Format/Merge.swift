import NewsbellModel

/// Adds the rows of the attached database `other` to the library. No merge removes or overwrites a mark.
struct Merge {
    let database: Database

    /// From `feeds.db`.
    func oldEntries() throws {
        try database.execute(script: "CREATE TEMP TABLE sources (old INTEGER PRIMARY KEY, new INTEGER)")
        let feeds = try database.rows("SELECT number, address FROM other.feeds") {
            ($0.value("number"), $0.text("address"))
        }
        for case (let old, let address?) in feeds {
            try database.run(
                "INSERT INTO sources VALUES (:old, :new)", ["old": old, "new": SourceID(address: address)])
        }
        // The validators are left behind, so that the next fetch tells which entries have left their feeds.
        let record = """
            address, title, moved_to, checked_at, confirmed_at, suggested_interval, paused_until, error, failures,
            unreachable, gone, loaded
            """
        let entries = "other.entries AS old JOIN sources ON sources.old = old.feed"
        let numbered = "\(entries) JOIN numbers ON numbers.old = old.number"
        try run(
            mapping:
                "SELECT number, service || ':' || key AS story FROM other.entries WHERE feed IN (SELECT old FROM sources)",
            addingStates: true,
            """
            INSERT OR IGNORE INTO main.feeds (number, subscribed_at, \(record))
                SELECT new, unixepoch(), \(record) FROM other.feeds JOIN sources ON old = number;
            -- An entry that the library has fetched by itself is newer.
            DELETE FROM numbers WHERE new IN (SELECT number FROM main.entries);
            CREATE TEMP TABLE shared AS SELECT feed || ' ' || link FROM other.entries WHERE link IS NOT NULL GROUP BY 1 HAVING count(*) > 1;
            UPDATE main.states SET feed = sources.new, time = old.time,
                link = iif(old.feed || ' ' || old.link IN shared, NULL, old.link)
                FROM \(numbered) WHERE numbers.new = states.number;
            INSERT INTO main.entries (number, feed, guid, link, stated_time, content_hash, stored_at, is_backlog)
                SELECT numbers.new, sources.new, guid, link, stated_time,
                    iif(old.number IN (SELECT entry FROM other.bodies), content_hash, ''), seen_at, 1 FROM \(numbered);
            INSERT INTO main.items (number, id, title, url, author, time, publisher)
                SELECT numbers.new, service || ':' || key, title, url, author, time, publisher FROM \(numbered) WHERE true
                ON CONFLICT DO UPDATE SET title = excluded.title, url = excluded.url;
            REPLACE INTO main.bodies SELECT new, html FROM other.bodies JOIN numbers ON old = entry;
            DROP TABLE sources; DROP TABLE shared;
            """)
    }

    /// From `memory.db`.
    func oldHistory() throws {
        try run(
            mapping: "SELECT number, story FROM other.entries WHERE story IN (SELECT id FROM other.stories)",
            addingStates: true,
            """
            CREATE TEMP TABLE kept AS SELECT new, story, read_at, kept_at FROM other.entries JOIN numbers ON old = number;
            INSERT INTO main.items (number, id, kept_at, \(VersionThree.storyColumns))
                SELECT new, id, kept_at, title, \(VersionThree.valuesAfterTitle)
                FROM kept JOIN other.stories ON id = story WHERE true
                ON CONFLICT DO UPDATE SET kept_at = max(coalesce(kept_at, 0), excluded.kept_at);
            INSERT OR IGNORE INTO main.bodies SELECT new, html FROM kept JOIN other.stories ON id = story WHERE html IS NOT NULL;
            UPDATE main.states SET visited_at = coalesce(visited_at, kept.read_at) FROM kept WHERE new = number;
            DROP TABLE kept;
            \(Self.texts)
            """)
        try VersionThree.addLinks(in: database)
        try StateTable(database: database).joinHistoryRows()
    }

    /// From a library of the current version.
    func library() throws {
        let state = """
            story, link, has_discussion, is_entry, is_read, read_at, comments_read, is_unseen, hidden_at, visited_at,
            feed, time, was_marked_unread, was_unsaved
            """
        let filled = ["link", "read_at", "comments_read", "hidden_at", "visited_at", "feed", "time"]
            .map { "\($0) = coalesce(\($0), excluded.\($0))" }.joined(separator: ", ")
        let plainTables = [
            "feeds", "saved_articles", "saved_discussions", "discussion_places", "article_places", "followed_stories",
            "story_alerts", "alert_commands", "feed_arrivals", "recap_entries", "sitting", "folded_groups",
            "awaited_reads", "server_requests", "server_queue",
        ]
        try database.execute(
            script: """
                INSERT INTO main.states (\(state)) SELECT \(state) FROM other.states WHERE true ORDER BY number
                    ON CONFLICT DO UPDATE SET is_read = is_read OR excluded.is_read, is_entry = is_entry OR excluded.is_entry,
                        is_unseen = is_unseen OR excluded.is_unseen, \(filled);
                """)
        try run(
            mapping: "SELECT number, story FROM other.states", addingStates: false,
            """
            INSERT INTO main.items (number, id, kept_at, \(StoryColumns.names))
                SELECT new, id, kept_at, \(StoryColumns.names) FROM other.items JOIN numbers ON old = number WHERE true
                ON CONFLICT DO UPDATE SET kept_at = coalesce(kept_at, excluded.kept_at);
            INSERT OR IGNORE INTO main.bodies SELECT new, html FROM other.bodies JOIN numbers ON old = number;
            INSERT OR IGNORE INTO main.entries SELECT new, feed, guid, link, stated_time, content_hash, stored_at, 1, has_left
                FROM other.entries JOIN numbers ON old = number;
            INSERT INTO main.saves SELECT * FROM other.saves WHERE unsaved_at IS NULL
                ON CONFLICT DO UPDATE SET unsaved_at = NULL;
            -- A save that was set aside under a lock could not read its text.
            UPDATE main.saves SET html = (SELECT html FROM main.states JOIN main.bodies USING (number) WHERE story = saves.id)
                WHERE html IS NULL AND id IN (SELECT id FROM other.saves);
            INSERT INTO main.requests SELECT * FROM other.requests EXCEPT SELECT * FROM main.requests;
            \(plainTables.map { "INSERT OR IGNORE INTO main.\($0) SELECT * FROM other.\($0);" }.joined())
            \(Self.texts)
            """)
    }

    /// Copies the searchable texts, and queues the kept stories that have none.
    private static let texts: String = """
        INSERT INTO main.texts SELECT new, title, source, own, article, comments
            FROM other.texts JOIN numbers ON old = number WHERE new NOT IN (SELECT number FROM main.texts);
        UPDATE main.items SET text_bytes = (SELECT \(SearchIndex.size) FROM main.texts WHERE number = items.number)
            WHERE number IN (SELECT number FROM main.texts) AND number IN (SELECT new FROM numbers);
        INSERT OR IGNORE INTO main.unindexed
            SELECT number FROM main.items WHERE kept_at IS NOT NULL AND number NOT IN (SELECT number FROM main.texts);
        """

    /// Runs a script with the table `numbers`, which maps the numbers of `other` to those of the library's states.
    /// - Parameters:
    ///   - stories: A query for each story's `number` in `other`, and its id as `story`.
    ///   - addingStates: Whether to add the missing states first.
    ///   - script: The SQL to run.
    private func run(mapping stories: String, addingStates: Bool, _ script: String) throws {
        try database.execute(
            script: """
                \(addingStates ? VersionThree.addingStates(for: stories + " ORDER BY number") : "")
                CREATE TEMP TABLE numbers (old INTEGER PRIMARY KEY, new INTEGER);
                INSERT INTO numbers SELECT theirs.number, ours.number FROM (\(stories)) AS theirs
                    JOIN main.states AS ours USING (story);
                \(script)
                DROP TABLE numbers;
                """)
    }
}
