import NewsbellModel
import NewsbellPlatform

/// Reads and writes the one row that says which account is synced with, and how that stands.
struct ServerTable {
    /// Counting stops here, since the status is read after every write to the library.
    private static let mostCounted: Int = 10_000

    let database: Database

    func isCurrent(_ account: String) throws -> Bool {
        try database.integer("SELECT 1 FROM server WHERE account = :account", ["account": account]) != nil
    }

    func stage() throws -> ServerStage {
        try database.integer("SELECT stage FROM server").flatMap(ServerStage.init) ?? .listing
    }

    func raiseStage(to stage: ServerStage) throws {
        try database.run("UPDATE server SET stage = max(stage, :stage)", ["stage": stage.rawValue])
    }

    func status(of account: String, now: Timestamp) throws -> ServerStatus {
        var status = ServerStatus()
        guard try isCurrent(account) else { return status }
        try database.forEachRow("SELECT * FROM server") { row in
            status.triedAt = row.real("tried_at")
            status.error = row.text("error")
            status.feedsVersion = row.integer("feeds_version") ?? 0
            let isRunning = abs(now - (row.real("claimed_at") ?? 0)) < FeedRecord.claimLength
            guard isRunning, let done = row.integer("done"), let total = row.integer("total") else { return }
            status.progress = RefreshProgress(done: done, total: total)
        }
        let waiting = """
            SELECT (SELECT count(*) FROM server_requests WHERE refusal IS NULL) + (SELECT count(*) FROM (
                SELECT 1 FROM server_queue CROSS JOIN server_entries USING (story) LIMIT \(Self.mostCounted)))
            """
        status.waitingCount = try database.integer(waiting) ?? 0
        status.refusals = try database.rows("SELECT refusal FROM server_requests") { $0.text("refusal") }
        return status
    }

    func begin(_ account: String, origin: String) throws {
        guard try !isCurrent(account) else { return }
        // A new subscription is still wanted, but a change to one of the old server's is not.
        try database.run("DELETE FROM server_requests WHERE address IN (SELECT address FROM server_feeds)")
        try database.run("UPDATE server_requests SET refusal = NULL, refused_at = NULL")
        try database.run(
            "REPLACE INTO server (only, account, origin, stage) VALUES (1, :account, :origin, 0)",
            ["account": account, "origin": origin])
        try startAfresh()
    }

    /// Drops every id that the server has given. Marks that are waiting stay, since they name stories.
    func startAfresh() throws {
        try database.run("DELETE FROM server_entries")
        try database.run("DELETE FROM server_feeds")
        try raiseStage(to: .listing)
        try noteChangedFeeds()
    }

    func noteChangedFeeds() throws {
        try database.run("UPDATE server SET feeds_version = random()")
    }

    func claim(at now: Timestamp, ifOlderThan interval: Seconds) throws {
        try database.run(
            "UPDATE server SET claimed_at = :now, done = NULL WHERE abs(:now - tried_at) >= :interval",
            ["now": now, "interval": interval])
    }

    func isClaimed(at now: Timestamp) throws -> Bool {
        try database.integer(
            "SELECT 1 FROM server WHERE abs(:now - claimed_at) < :length",
            ["now": now, "length": FeedRecord.claimLength])
            != nil
    }

    func note(_ progress: RefreshProgress, at now: Timestamp) throws {
        try database.run(
            "UPDATE server SET claimed_at = :now, done = :done, total = :total",
            ["now": now, "done": progress.done, "total": progress.total])
    }

    /// A nil stage stays as it is.
    func end(at now: Timestamp, error: String?, stage: ServerStage?) throws {
        try database.run(
            "UPDATE server SET tried_at = :now, error = :error, stage = coalesce(:stage, stage), claimed_at = NULL, done = NULL",
            ["now": now, "error": error, "stage": stage?.rawValue])
    }
}
