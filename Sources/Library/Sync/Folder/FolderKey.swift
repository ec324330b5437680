import NewsbellModel
import NewsbellText

/// The hashes by which every machine knows a story.
struct FolderKey {
    let story: StoryID
    /// A hash of an entry's feed, guid and title, or of any other story's id.
    let name: String
    fileprivate let link: String?
    /// A hash of the feed's address, for a stored entry.
    fileprivate let feed: String?
    fileprivate let hasDiscussion: Bool
    /// A private feed's saves travel as hashes alone.
    let isPrivate: Bool

    var isEntry: Bool { feed != nil }

    static func name(of story: StoryID) -> String {
        StableHash(of: story.qualifiedName).text
    }

    /// What the stories that share this mark have in common. A save is shared only by the copies of one entry.
    func link(for mark: SyncedMark) -> String? {
        switch mark {
        case .read: link
        case .hidden: hasDiscussion ? nil : link
        case .saved: feed.flatMap { feed in link.map { $0 + "." + feed } }
        }
    }
}

/// Gives the library's stories their names in the folder, and finds them by those names.
struct FolderKeyTable {
    private static let keyQuery: String = """
        SELECT story, folder_name, link, has_discussion, address FROM states LEFT JOIN feeds ON feeds.number = feed
        """

    let database: Database

    func key(of story: StoryID) throws -> FolderKey? {
        try database.rows(Self.keyQuery + " WHERE story = :story", ["story": story], read: Self.key).first
    }

    /// The stories that any of these marks of one kind applies to.
    func keys(markedBy marks: [FolderMark]) throws -> [FolderKey] {
        var keys: [FolderKey] = []
        for mark in marks {
            let found = try database.rows(
                Self.keyQuery + " WHERE folder_name = :name OR link = :link",
                ["name": mark.name, "link": mark.link.map { String($0.prefix { $0 != "." }) }], read: Self.key)
            for key in found where !keys.contains(where: { $0.story == key.story }) {
                if key.name == mark.name || key.link(for: mark.mark) == mark.link { keys.append(key) }
            }
        }
        return keys
    }

    /// Names the stories that have been stored since the last call, and returns them. Nothing is named until a folder
    /// is used.
    func nameNewStories(limit: Int) throws -> [StoryID] {
        guard let last = try database.integer("SELECT named_up_to FROM folder") else { return [] }
        let query = """
            SELECT s.number AS number, story, guid, items.title AS title, address FROM states AS s
                LEFT JOIN entries USING (number) LEFT JOIN items USING (number) LEFT JOIN feeds ON feeds.number = entries.feed
            WHERE s.number > :last ORDER BY s.number LIMIT :limit
            """
        let stories = try database.rows(query, ["last": last, "limit": limit]) { row in
            let byGUID = row.text("guid").map {
                StableHash(of: Self.hash(ofFeed: row.text("address")), $0, row.text("title")).text
            }
            return row.storyID("story").map { (number: row.integer("number") ?? 0, id: $0, byGUID: byGUID) }
        }
        for story in stories {
            // Some feeds give several entries the same guid and title.
            try database.run(
                """
                UPDATE states SET folder_name = iif(
                    :by_guid IS NULL OR EXISTS (SELECT 1 FROM states WHERE folder_name = :by_guid AND is_entry), :by_id, :by_guid)
                WHERE number = :number AND folder_name IS NULL
                """, ["by_guid": story.byGUID, "by_id": FolderKey.name(of: story.id), "number": story.number])
        }
        try stories.last.map { try database.run("UPDATE folder SET named_up_to = :number", ["number": $0.number]) }
        return stories.map(\.id)
    }

    func setName(_ name: String, of story: StoryID) throws {
        try database.run("UPDATE states SET folder_name = :name WHERE story = :story", ["name": name, "story": story])
    }

    private static func key(in row: Statement) -> FolderKey? {
        guard let story = row.storyID("story") else { return nil }
        let address = row.text("address")
        return FolderKey(
            story: story, name: row.text("folder_name") ?? FolderKey.name(of: story), link: row.text("link"),
            feed: hash(ofFeed: address), hasDiscussion: row.flag("has_discussion"),
            isPrivate: address?.hasSecret == true)
    }

    private static func hash(ofFeed address: String?) -> String? {
        address.map { $0.linkHash ?? StableHash(of: $0).text }
    }
}
