import NewsbellModel
import NewsbellPlatform

/// Reads and writes what is known of each web feed. A feed goes by its address, with any secret masked.
struct FeedTable {
    let database: Database

    func records() throws -> [String: FeedRecord] {
        var records: [String: FeedRecord] = [:]
        try database.forEachRow("SELECT * FROM feeds") { row in
            var record = FeedRecord()
            record.title = row.text("title")
            record.movedTo = row.text("moved_to")
            record.etag = row.text("etag")
            record.lastModified = row.text("last_modified")
            record.bodyHash = row.text("body_hash")
            record.checkedAt = row.real("checked_at")
            record.confirmedAt = row.real("confirmed_at")
            record.fetchedWholeAt = row.real("fetched_whole_at")
            record.size = row.integer("size") ?? 0
            record.failingSince = row.real("failing_since")
            record.claimedAt = row.real("claimed_at")
            record.suggestedInterval = row.real("suggested_interval") ?? 0
            record.pausedUntil = row.real("paused_until")
            record.error = row.text("error")
            record.failures = row.integer("failures") ?? 0
            record.wasUnreachable = row.flag("unreachable")
            record.isGone = row.flag("gone")
            records[row.text("address") ?? ""] = record
        }
        return records
    }

    func address(ofFeedWith entry: StoryID) throws -> String? {
        let query = "SELECT address FROM states JOIN feeds ON feeds.number = feed WHERE story = :story"
        return try database.rows(query, ["story": entry]) { $0.text("address") }.first
    }

    /// Whether any process is fetching any feed.
    func isAnyClaimed(at now: Timestamp) throws -> Bool {
        try database.integer(
            "SELECT 1 FROM feeds WHERE claimed_at > :now - :length AND claimed_at < :now + :length LIMIT 1",
            ["now": now, "length": FeedRecord.claimLength]) != nil
    }

    func claim(_ address: String, at time: Timestamp) throws {
        try database.upsert(
            into: "feeds", ["number": SourceID(address: address), "address": address, "claimed_at": time])
    }

    /// Gives a feed's entries, with their marks, to another address, and makes the feed due to be fetched in full. Does
    /// nothing, and returns false, if that address has entries of its own, which would then show twice.
    @discardableResult
    func rename(_ address: String, to newAddress: String) throws -> Bool {
        let arguments: SQLArguments = [
            "old": SourceID(address: address), "new": SourceID(address: newAddress), "address": newAddress,
        ]
        guard try database.integer("SELECT 1 FROM states WHERE feed = :new AND :new != :old", arguments) == nil else {
            return false
        }
        let statements = [
            """
            UPDATE OR REPLACE feeds SET number = :new, address = :address, moved_to = NULL, checked_at = NULL,
                fetched_whole_at = NULL, error = NULL, failures = 0, failing_since = NULL, gone = 0, paused_until = NULL,
                loaded = iif(:new = :old, loaded, NULL)
            WHERE number = :old
            """,
            "UPDATE entries SET feed = :new WHERE number IN (SELECT number FROM states WHERE feed = :old)",
            "UPDATE states SET feed = :new WHERE feed = :old",
        ]
        try statements.forEach { try database.run($0, arguments) }
        try ChangeLog(database: database).add(.everything)
        return true
    }

    /// Each entry carries its feed's title, also after it has left the feed.
    func setTitle(_ title: String, of address: String) throws {
        try database.run(
            "UPDATE items SET publisher = :title WHERE number IN (SELECT number FROM states WHERE feed = :feed)",
            ["title": title, "feed": SourceID(address: address)])
    }

    func has(_ address: String) throws -> Bool {
        try database.integer("SELECT 1 FROM feeds WHERE number = :feed", ["feed": SourceID(address: address)]) != nil
    }

    /// Also ends the feed's claim.
    func write(_ update: FeedUpdate) throws {
        let address = update.address
        var record = update.record
        let query = "SELECT 1 FROM feeds WHERE number = :feed AND body_hash IS NOT NULL"
        if update.buildsOnStoredBody, try database.integer(query, ["feed": SourceID(address: address)]) == nil {
            // A repair has dropped the validators during the fetch, so the feed must be fetched again in full.
            record = FeedRecord()
            record.title = update.record.title
        }
        try database.upsert(
            into: "feeds",
            [
                "number": SourceID(address: address), "address": address, "title": record.title,
                "moved_to": record.movedTo, "etag": record.etag, "last_modified": record.lastModified,
                "body_hash": record.bodyHash, "checked_at": record.checkedAt, "confirmed_at": record.confirmedAt,
                "claimed_at": SQLValue.null, "suggested_interval": record.suggestedInterval,
                "paused_until": record.pausedUntil, "error": record.error, "failures": record.failures,
                "unreachable": record.wasUnreachable, "gone": record.isGone, "size": record.size,
                "fetched_whole_at": record.fetchedWholeAt, "failing_since": record.failingSince,
            ])
    }
}
