import NewsbellModel
import NewsbellPlatform

/// Reads and writes the changes of subscription that wait for the server. Each feed has one at most.
struct ServerRequestTable {
    let database: Database

    func requests(notRefusedSince time: Timestamp = .infinity) throws -> [ServerRequest] {
        let query = "SELECT * FROM server_requests WHERE refused_at IS NULL OR refused_at < :time ORDER BY rowid"
        return try database.rows(query, ["time": time]) { row in
            ServerFeed(row).map { ServerRequest(feed: $0, isRemoval: row.flag("is_removal")) }
        }
    }

    func add(_ request: ServerRequest) throws {
        try database.run(
            "REPLACE INTO server_requests (address, title, groups, is_removal) VALUES (:address, :title, :groups, :is_removal)",
            arguments(for: request))
        try ServerTable(database: database).noteChangedFeeds()
    }

    /// Does nothing if the user has made another request for the feed meanwhile.
    func settle(_ request: ServerRequest, refusal: String?, now: Timestamp) throws {
        let change =
            refusal == nil
            ? "DELETE FROM server_requests" : "UPDATE server_requests SET refusal = :refusal, refused_at = :now"
        try database.run(
            change + " WHERE (address, title, groups, is_removal) IS (:address, :title, :groups, :is_removal)",
            arguments(for: request) + ["refusal": refusal, "now": now])
        try ServerTable(database: database).noteChangedFeeds()
    }

    private func arguments(for request: ServerRequest) -> SQLArguments {
        [
            "address": request.feed.address, "title": request.feed.title,
            "groups": request.feed.groups.joined(separator: "\n"), "is_removal": request.isRemoval,
        ]
    }
}

extension ServerFeed {
    init?(_ row: Statement) {
        guard let address = row.text("address") else { return nil }
        self.init(address: address, title: row.text("title"), groups: row.lines("groups"))
    }
}
