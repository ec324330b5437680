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
        case everything
        /// Like `everything`, and readers must drop what they still hold of the history.
        case forgotten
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
        var stories: Set<StoryID> = []
        var links: Set<String> = []
        var sources: Set<SourceID> = []
        /// The web feeds whose entries changed, and not only their marks.
        var editedSources: Set<SourceID> = []

        var isEverything: Bool { !kinds.isDisjoint(with: [.everything, .forgotten]) }
    }

    /// After more changes than this, loading everything again is quicker than reading them.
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
        guard let earlier, current.follows(earlier) else { return Tail(kinds: [.everything]) }
        var tail = Tail()
        var count = 0
        let query = """
            SELECT kind, story, changes.feed AS feed, link FROM changes LEFT JOIN states USING (story)
            WHERE changes.number > :after ORDER BY changes.number LIMIT \(Self.longestTail)
            """
        try database.forEachRow(query, ["after": earlier.number]) { row in
            let kind = row.text("kind").flatMap(Kind.init) ?? .everything
            let sources = [row.integer("feed")].compactMap { $0.map(SourceID.init(number:)) }
            count += 1
            tail.kinds.insert(kind)
            tail.stories.formUnion([row.storyID("story")].compactMap { $0 })
            tail.links.formUnion([row.text("link")].compactMap { $0 })
            tail.sources.formUnion(sources)
            tail.editedSources.formUnion(kind == .entries ? sources : [])
        }
        // The tail is too long, or part of it has been pruned.
        if count < current.number - earlier.number {
            tail.kinds.insert(.everything)
        }
        return tail
    }
}
