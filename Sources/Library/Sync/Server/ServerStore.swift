import NewsbellModel
import NewsbellPlatform

/// The library's side of syncing with one account on a server. Each call is one transaction.
package struct ServerStore: Sendable {
    private let library: Library
    private let account: String

    /// `account` is a hash of the server's address and the user's name.
    package init(library: Library, account: String) {
        self.library = library
        self.account = account
    }

    /// The server's feeds as last seen, with the changes that are waiting. The call blocks.
    package var feeds: [ServerFeed] {
        library.blocking { try ServerFeedTable(database: $0).feeds(of: account) } ?? []
    }

    package func loadFeeds() async throws(Failure) -> [ServerFeed] {
        try await library.readForSync { try ServerFeedTable(database: $0).feeds(of: account) }
    }

    package func status(now: Timestamp) async throws(Failure) -> ServerStatus {
        try await library.readForSync { try ServerTable(database: $0).status(of: account, now: now) }
    }

    /// Makes the entries of a round that is overdue count as missed, so that they do not ring at a reader's start.
    package func expectRound(ifOlderThan interval: Seconds) {
        library.enqueue { session in
            try? session.file.write { try ServerTable(database: $0).claim(at: session.now, ifOlderThan: interval) }
        }
    }

    /// Makes this the library's account, unless it is already. What was known of another is dropped. Entries and marks stay.
    package func begin(origin: String) async throws(Failure) {
        try await library.writeForSync { database, _ in
            try ServerTable(database: database).begin(account, origin: origin)
        }
    }

    package func hasOtherAccount() async throws(Failure) -> Bool {
        try await library.readForSync {
            try $0.integer("SELECT 1 FROM server WHERE account != :account", ["account": account]) != nil
        }
    }

    package func note(_ progress: RefreshProgress) async throws(Failure) {
        try await library.writeForSync { try ServerTable(database: $0).note(progress, at: $1) }
    }

    /// Records a round that has compared everything that its stage calls for.
    package func complete(feeds: [ListedFeed], localAddresses: Set<String>) async throws(Failure) {
        try await library.writeForSync { database, now in
            try ServerFeedTable(database: database).complete(feeds, localAddresses: localAddresses)
            try ServerMarks(database: database, now: now).pruneQueue()
            try ServerTable(database: database).end(at: now, error: nil, stage: .current)
        }
    }

    package func fail(_ error: String) async throws(Failure) {
        try await library.writeForSync { try ServerTable(database: $0).end(at: $1, error: error, stage: nil) }
    }

    // MARK: Subscriptions

    /// Returns how many feeds had changed, and the stage that follows from them.
    package func take(_ feeds: [ListedFeed]) async throws(Failure) -> (changeCount: Int, stage: ServerStage) {
        try await library.writeForSync { database, now in
            (try ServerFeedTable(database: database).take(feeds, now: now), try ServerTable(database: database).stage())
        }
    }

    /// The library's name and the server's address of each feed that is known to be on the server, by its stream.
    package func streams() async throws(Failure) -> [String: (address: String, url: String)] {
        try await library.readForSync { try ServerFeedTable(database: $0).streams() }
    }

    /// A request that the server refused after this time is left out.
    package func requests(notRefusedSince time: Timestamp) async throws(Failure) -> [ServerRequest] {
        try await library.readForSync { try ServerRequestTable(database: $0).requests(notRefusedSince: time) }
    }

    /// A request without a refusal is done.
    package func settle(_ request: ServerRequest, refusal: String?) async throws(Failure) {
        try await library.writeForSync {
            try ServerRequestTable(database: $0).settle(request, refusal: refusal, now: $1)
        }
    }

    // MARK: Entries

    /// The entries to fetch: first those whose marks differ from the library's, and then the new ones.
    package func differences(from lists: ServerLists) async throws(Failure) -> [Int] {
        try await library.readForSync { try ServerEntryTable(database: $0).differences(from: lists) }
    }

    /// Entries with marks that are waiting to be sent.
    package func queuedIDs(limit: Int) async throws(Failure) -> [Int] {
        try await library.readForSync { try ServerEntryTable(database: $0).queuedIDs(limit: limit) }
    }

    package func highestID() async throws(Failure) -> Int? {
        try await library.readForSync { try $0.integer("SELECT max(id) FROM server_entries") }
    }

    /// Stores the new items, and settles each mark that differs.
    /// - Parameters:
    ///   - items: The server's answer.
    ///   - ids: The ids that were asked for.
    ///   - highestID: The highest known id, which was asked for too, to find out whether the server has been restored.
    /// - Returns: The edits that the server has to make.
    package func compare(_ items: [ServerItem], askedFor ids: [Int], highestID: Int?) async throws(Failure)
        -> Comparison
    {
        try await library.writeForSync {
            try ServerMarks(database: $0, now: $1).compare(items, askedFor: ids, highestID: highestID)
        }
    }
}

extension Library {
    /// The scheme, host and port of the sync server, if the story came from there.
    package func serverOrigin(of story: StoryID) async -> String? {
        await read { database in
            try database.rows("SELECT origin FROM server, server_entries WHERE story = :story", ["story": story]) {
                $0.text("origin")
            }.first
        }
    }
}
