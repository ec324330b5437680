import NewsbellModel

/// The ordered table of changes. Each process reads its tail to learn what to load again.
struct ChangeLog {
    enum Kind: String {
        case read, unread, hidden, shown, saved, unsaved
        /// An entry was marked seen or unseen.
        case seen
        /// A story was visited, downloaded or indexed.
        case kept
        /// A web feed's entries changed.
        case entries
        /// Alerts, follows, arrivals, the recap or the sitting changed.
        case notices
        /// Marks have come from the sync folder. They may be for stories that have no row.
        case folder
        case everything
    }

    /// A point in the history of one library.
    struct Revision: Equatable {
        /// A random number, drawn when the library was created.
        let library: Int
        let number: Int

        /// False if the file has been replaced by another library, or by an older copy of this one.
        func follows(_ earlier: Revision) -> Bool {
            library == earlier.library && number >= earlier.number
        }
    }

    /// A summary of the changes between two revisions.
    struct Tail {
        var kinds: Set<Kind> = []
        /// Nil if too many stories changed to name them.
        var stories: Set<StoryID>? = []
        var links: Set<String> = []
        var sources: Set<SourceID> = []
        /// The web feeds whose entries changed, and not only their marks.
        var editedSources: Set<SourceID> = []

        var isEverything: Bool { kinds.contains(.everything) }

        func affects(_ story: StoryIdentity) -> Bool {
            guard !kinds.isEmpty else { return false }
            return isEverything || stories?.contains(story.id) != false || story.link.map(links.contains) == true
        }
    }

    /// Past this many changes, only their kinds and web feeds are read.
    private static let longestTail: Int = 1000

    let database: Database

    func add(_ kind: Kind, story: StoryID? = nil, source: SourceID? = nil) throws {
        try database.run(
            "INSERT INTO changes (kind, story, feed) VALUES (:kind, :story, :feed)",
            ["kind": kind.rawValue, "story": story, "feed": source])
    }

    func revision() throws -> Revision {
        let query = "SELECT (SELECT identity FROM library) AS library, (SELECT max(number) FROM changes) AS number"
        let revisions = try database.rows(query) {
            Revision(library: $0.integer("library") ?? 0, number: $0.integer("number") ?? 0)
        }
        return revisions.first ?? Revision(library: 0, number: 0)
    }

    func tail(from earlier: Revision?, to current: Revision) throws -> Tail {
        guard current != earlier else { return Tail() }
        guard let earlier, current.follows(earlier) else { return Tail(kinds: [.everything]) }
        let isLong = current.number - earlier.number > Self.longestTail
        let oldest = try database.integer("SELECT min(number) FROM changes") ?? 0
        var tail = Tail(stories: isLong ? nil : [])
        if oldest > earlier.number + 1 {
            // Part of the tail has been pruned.
            tail.kinds.insert(.everything)
        }
        let stories =
            isLong
            ? "NULL AS story, NULL AS link" : "story, (SELECT link FROM states WHERE story = changes.story) AS link"
        let query = "SELECT DISTINCT kind, feed, \(stories) FROM changes WHERE number > :after"
        try database.forEachRow(query, ["after": earlier.number]) { row in
            let kind = row.text("kind").flatMap(Kind.init) ?? .everything
            tail.kinds.insert(kind)
            if let story = row.storyID("story") { tail.stories?.insert(story) }
            if kind == .folder { tail.stories = nil }
            if let link = row.text("link") { tail.links.insert(link) }
            guard let source = row.integer("feed").map(SourceID.init(number:)) else { return }
            tail.sources.insert(source)
            if kind == .entries { tail.editedSources.insert(source) }
        }
        return tail
    }
}
