import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Gives each of one feed's items its story: an entry that the library already has, or else a new one.
struct ServerEntryWriter {
    let feed: ServerFeedTable.Row
    let database: Database
    let now: Timestamp

    private var source: SourceID { SourceID(address: feed.feed.address) }
    private var bindings: ServerEntryTable { ServerEntryTable(database: database) }

    /// Returns how many entries were stored.
    func write(_ items: [ServerItem]) throws -> Int {
        let linkCounts = Dictionary(items.compactMap(\.story.identity.link).map { ($0, 1) }, uniquingKeysWith: +)
        var backlog: [Entry] = []
        var arrivals: [Entry] = []
        for item in items {
            let id =
                try bindings.binding(of: item.id)?.story
                ?? bind(item, isLinkUnique: linkCounts[item.story.identity.link ?? ""] == 1)
            guard try database.integer("SELECT 1 FROM states WHERE story = :id AND feed IS NOT NULL", ["id": id]) == nil
            else { continue }
            let entry = entry(of: item, id: id)
            if entry.isRead || !feed.isLoaded {
                backlog.append(entry)
            } else {
                arrivals.append(entry)
            }
        }
        let table = EntryTable(source: source, database: database)
        let sharedLinks = try table.sharedLinks(adding: backlog + arrivals)
        try table.write(backlog[...], sharedLinks: sharedLinks, isBacklog: true, now: now)
        try table.write(arrivals[...], sharedLinks: sharedLinks, isBacklog: false, now: now)
        // No fetch of the feed will say when these leave it, and read ones must expire some day.
        for entry in backlog + arrivals {
            try database.run(
                "UPDATE entries SET has_left = 1 WHERE number = (SELECT number FROM states WHERE story = :id)",
                ["id": entry.story.id])
        }
        return backlog.count + arrivals.count
    }

    private func bind(_ item: ServerItem, isLinkUnique: Bool) throws -> StoryID {
        let id = try match(for: item.story, isLinkUnique: isLinkUnique) ?? newID(for: item.story)
        try bindings.bind(item, to: id)
        return id
    }

    /// Servers give no guid. A state has no link if several of its feed's entries share it.
    private func match(for story: Story, isLinkUnique: Bool) throws -> StoryID? {
        let isFree = "story NOT IN (SELECT story FROM server_entries)"
        let byLink = "SELECT story FROM states WHERE link = :link AND +feed = :feed AND :is_unique AND \(isFree)"
        let byDateAndTitle = """
            SELECT story FROM states AS s CROSS JOIN items USING (number) CROSS JOIN entries USING (number)
            WHERE s.feed = :feed AND s.time = :time AND title = :title AND \(isFree) ORDER BY entries.link IS :link DESC
            """
        let arguments: SQLArguments = [
            "feed": source, "link": story.identity.link, "is_unique": isLinkUnique, "time": story.time,
            "title": story.title,
        ]
        return try database.rows(byLink, arguments) { $0.storyID("story") }.first
            ?? database.rows(byDateAndTitle, arguments) { $0.storyID("story") }.first
    }

    /// The key is the same on every machine, and for every server that has the entry.
    private func newID(for story: Story) throws -> StoryID {
        var hash = fingerprint(of: story).hash(in: feed.feed.address)
        while try bindings.isBound(StoryID(service: story.id.service, key: hash.entryKey)) {
            hash.add([1])
        }
        return StoryID(service: story.id.service, key: hash.entryKey)
    }

    private func fingerprint(of story: Story) -> EntryFingerprint {
        var fingerprint = EntryFingerprint()
        fingerprint.link = story.identity.link
        fingerprint.title = story.title
        fingerprint.statedTime = story.time
        return fingerprint
    }

    private func entry(of item: ServerItem, id: StoryID) -> Entry {
        var story = item.story
        story.id = id
        story.publisher = feed.feed.title
        story.author = story.author == story.publisher ? nil : story.author
        story.time = min(story.time ?? .max, Int(now))
        var fingerprint = fingerprint(of: item.story)
        fingerprint.key = id.key
        var entry = Entry(fingerprint: fingerprint, story: story)
        entry.isRead = item.marks.contains(.read)
        return entry
    }
}
