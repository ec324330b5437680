import NewsbellModel
import NewsbellPlatform

/// Decides which side wins where a mark differs between the library and the server.
///
/// A queued mark wins, and stays queued until the server is seen to agree, so a lost reply loses nothing. For an entry
/// that the two sides meet for the first time, a mark on either side wins. Otherwise the server has changed, and wins.
struct ServerMarks {
    let database: Database
    let now: Timestamp

    private var entries: ServerEntryTable { ServerEntryTable(database: database) }
    private var server: ServerTable { ServerTable(database: database) }

    func compare(_ answer: [ServerItem], askedFor ids: [Int], highestID: Int?) throws -> Comparison {
        var comparison = Comparison()
        comparison.isServerRestored = try noteIfRestored(answer, highestID: highestID)
        guard !comparison.isServerRestored else { return comparison }

        var missing = Set(ids + [highestID].compactMap { $0 })
        let feeds = try ServerFeedTable(database: database).rows()
        let items = answer.filter { feeds[$0.stream] != nil && missing.remove($0.id) != nil }
        try entries.unbind(Array(missing))
        let newIDs = Set(try items.map(\.id).filter { try entries.binding(of: $0) == nil })
        for (stream, items) in Dictionary(grouping: items, by: \.stream).sorted(by: { $0.key < $1.key }) {
            guard let feed = feeds[stream] else { continue }
            comparison.tally.newEntries += try ServerEntryWriter(feed: feed, database: database, now: now).write(items)
        }
        let isMerging = try server.stage() == .merging
        for item in items {
            guard let story = try entries.binding(of: item.id)?.story else { continue }
            for mark in SyncedMark.onServer {
                try settle(
                    mark, of: item, story: story, isMerging: isMerging || newIDs.contains(item.id), into: &comparison)
            }
        }
        return comparison
    }

    /// For a mark that has to reach the server though it has not changed here.
    func queue(_ mark: SyncedMark, isSet: Bool, of story: StoryID) throws {
        try database.run(
            "INSERT OR IGNORE INTO server_queue (story, mark, is_set) VALUES (:story, :mark, :is_set)",
            ["story": story, "mark": mark.rawValue, "is_set": isSet])
    }

    /// Drops the queued marks of entries that the server lacks. One that was taken off stays for a while, since the
    /// entry may come after all, and a merge would put the mark back.
    func pruneQueue() throws {
        try database.run(
            """
            DELETE FROM server_queue
            WHERE (is_set OR at < unixepoch() - \(30 * Seconds.day)) AND story NOT IN (SELECT story FROM server_entries)
            """)
    }

    private func noteIfRestored(_ items: [ServerItem], highestID: Int?) throws -> Bool {
        if try items.contains(where: { try entries.binding(of: $0.id).map(\.signature) ?? $0.signature != $0.signature }
        ) {
            try server.startAfresh()
            return true
        }
        guard let highestID, !items.contains(where: { $0.id == highestID }), try server.stage() != .merging else {
            return false
        }
        try server.raiseStage(to: .merging)
        return true
    }

    private func settle(
        _ mark: SyncedMark, of item: ServerItem, story: StoryID, isMerging: Bool, into comparison: inout Comparison
    ) throws {
        let marks = SyncedMarkTable(database: database, now: now)
        let isSetHere = try marks.isSet(mark, of: story)
        let arguments: SQLArguments = ["story": story, "mark": mark.rawValue]
        let inQueue = "FROM server_queue WHERE story = :story AND mark = :mark"
        if isSetHere != item.marks.contains(mark) {
            guard !(isMerging && isSetHere), try database.integer("SELECT 1 " + inQueue, arguments) == nil else {
                try queue(mark, isSet: isSetHere, of: story)
                return comparison.edits[MarkEdit(mark: mark, isSet: isSetHere), default: []].append(item.id)
            }
            try marks.set(mark, to: !isSetHere, of: story)
            comparison.tally.receivedMarks += 1
        }
        try database.run("DELETE " + inQueue, arguments)
    }
}
