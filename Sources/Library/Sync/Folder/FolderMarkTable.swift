import NewsbellModel

/// Reads and writes the library's merged copy of all the marks in the sync folder.
struct FolderMarkTable {
    /// A change rewrites one file, so this bounds what a change costs to copy.
    static let marksPerPage: Int = 1000

    private static let columns: String = "name, mark, link, clocks, account, save"

    let database: Database

    func mark(_ mark: SyncedMark, named name: String) throws -> FolderMark? {
        try marks(where: "name = :name AND mark = :mark", ["name": name, "mark": mark.rawValue]).first
    }

    /// The marks of this kind that stand for one story: by its name, its link, or the link that goes with its name.
    func standingMarks(_ mark: SyncedMark, name: String, link: String?) throws -> [FolderMark] {
        try relatedMarks(mark, name: name, link: link, where: "is_set AND NOT is_forgotten")
    }

    func relatedMarks(_ mark: SyncedMark, name: String, link: String?, where condition: String = "true") throws
        -> [FolderMark]
    {
        try marks(
            where: """
                (name = :name OR link = :link OR link = (SELECT link FROM folder_marks WHERE name = :name AND mark = :mark))
                AND +mark = :mark AND \(condition)
                """, ["name": name, "link": link, "mark": mark.rawValue])
    }

    func marks(onPage page: Int) throws -> [FolderMark] {
        try marks(where: "\(Self.isOnPage) AND NOT is_forgotten ORDER BY place", ["page": page])
    }

    /// Takes up to `limit` of the marks that have come, and have yet to be applied to their stories.
    func takeUnapplied(limit: Int) throws -> [FolderMark] {
        try database.rows(
            """
            UPDATE folder_marks SET is_unapplied = 0
            WHERE rowid IN (SELECT rowid FROM folder_marks WHERE is_unapplied LIMIT :limit) RETURNING \(Self.columns)
            """, ["limit": limit], read: Self.mark)
    }

    /// For a change that this machine has made. The mark keeps its place in this machine's files for good.
    func writeOwn(_ mark: FolderMark) throws {
        try write(
            mark,
            setting: """
                is_unwritten = 1,
                place = coalesce(place, (SELECT max(place) + 1 FROM folder_marks WHERE place IS NOT NULL), 0)
                """)
        if mark.account != nil { try noteOnServer(mark) }
    }

    /// Once a story is unsaved, its title has to leave this machine's file too.
    func writeReceived(_ mark: FolderMark) throws {
        let isOutdated = mark.mark == .saved && !mark.isSet ? "place IS NOT NULL" : "is_unwritten"
        try write(mark, setting: "is_unwritten = \(isOutdated), is_unapplied = 1")
    }

    /// Notes what the server was last told of a mark.
    func noteOnServer(_ mark: FolderMark) throws {
        try database.run(
            "UPDATE folder_marks SET was_set_on_server = :is_set WHERE name = :name AND mark = :mark",
            ["is_set": mark.isSet, "name": mark.name, "mark": mark.mark.rawValue])
    }

    /// The account of the sync server, if that carries this mark of this story too.
    func account(carrying mark: SyncedMark, of story: StoryID) throws -> String? {
        guard SyncedMark.onServer.contains(mark) else { return nil }
        return try database.rows("SELECT account FROM folder, server_entries WHERE story = :story", ["story": story]) {
            $0.text("account")
        }.first
    }

    func pageCount() throws -> Int {
        try database.integer("SELECT max(place) / \(Self.marksPerPage) + 1 FROM folder_marks WHERE place IS NOT NULL")
            ?? 0
    }

    func unwrittenPages() throws -> Set<Int> {
        Set(
            try database.rows("SELECT DISTINCT place / \(Self.marksPerPage) FROM folder_marks WHERE is_unwritten") {
                $0.firstInteger
            })
    }

    func noteWritten(page: Int) throws {
        try database.run(
            "UPDATE folder_marks SET is_unwritten = 0 WHERE is_unwritten AND \(Self.isOnPage)", ["page": page])
    }

    private static let isOnPage: String = "place >= :page * \(marksPerPage) AND place < (:page + 1) * \(marksPerPage)"

    private func write(_ mark: FolderMark, setting assignments: String) throws {
        let values: SQLArguments = [
            "name": mark.name, "mark": mark.mark.rawValue, "link": mark.link, "is_set": mark.isSet,
            "account": mark.account,
            "clocks": mark.clocks.map { "\($0) \($1)" }.joined(separator: "\n"), "save": try mark.save?.json(),
            "is_forgotten": false,
        ]
        try database.upsert(into: "folder_marks", values)
        try database.run("UPDATE folder_marks SET \(assignments) WHERE name = :name AND mark = :mark", values)
    }

    private func marks(where condition: String, _ arguments: SQLArguments) throws -> [FolderMark] {
        try database.rows("SELECT \(Self.columns) FROM folder_marks WHERE \(condition)", arguments, read: Self.mark)
    }

    private static func mark(in row: Statement) -> FolderMark? {
        guard let name = row.text("name"), let kind = row.text("mark").flatMap(SyncedMark.init) else { return nil }
        var mark = FolderMark(name: name, mark: kind, link: row.text("link"), account: row.text("account"))
        mark.save = row.text("save").flatMap(SaveRecord.init(json:))
        for words in row.lines("clocks").map({ $0.split(separator: " ") }) where words.count == 2 {
            mark.clocks[String(words[0])] = Int(words[1])
        }
        return mark
    }
}
