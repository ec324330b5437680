import Feeds

/// While the disk takes no writes, the account goes on in memory, so the budget still holds for this run.
extension SQLiteStore: RequestLedger {
    private static let unsavedReplyLimit: Int = 32

    package func requests(now: Timestamp) async -> [SpentRequest] {
        await perform { Self.requests(in: $0, now: now) }
    }

    package func spend(_ request: SpentRequest, if isAllowed: @escaping @Sendable ([SpentRequest]) -> Bool) async
        -> Bool
    {
        await perform { state in
            state.unsavedRequests.removeAll { $0.at <= request.at - .day }
            do {
                return try state.file.use { [state] database in
                    try database.transaction {
                        guard isAllowed(Self.requests(in: state, now: request.at)) else { return false }
                        try database.run(
                            "INSERT INTO requests VALUES (?, ?, ?)", request.at, request.query, request.isAutomatic)
                        return true
                    }
                }
            } catch {
                guard isAllowed(Self.requests(in: state, now: request.at)) else { return false }
                state.unsavedRequests.append(request)
                return true
            }
        }
    }

    package func reply(to query: String) async -> KeptReply? {
        await perform { state in
            if let unsaved = state.unsavedReplies[query] { return unsaved }
            return try? state.file.use { database in
                try database.rows("SELECT at, body FROM replies WHERE query = ?", [query]) {
                    KeptReply(at: $0.real(0), body: $0.text(1) ?? "")
                }.first
            }
        }
    }

    package func keep(_ reply: KeptReply, for query: String) async {
        await perform { state in
            let isSaved =
                (try? state.file.use {
                    try $0.run("REPLACE INTO replies VALUES (?, ?, ?)", query, reply.at, reply.body)
                }) != nil
            if state.unsavedReplies.count >= Self.unsavedReplyLimit { state.unsavedReplies = [:] }
            state.unsavedReplies[query] = isSaved ? nil : reply
        }
    }

    private static func requests(in state: State, now: Timestamp) -> [SpentRequest] {
        let saved = try? state.file.use { database in
            try database.rows("SELECT * FROM requests WHERE at > ?", [now - .day]) {
                SpentRequest(at: $0.real(0), query: $0.text(1) ?? "", isAutomatic: $0.flag(2))
            }
        }
        return ((saved ?? []) + state.unsavedRequests.filter { $0.at > now - .day }).sorted { $0.at < $1.at }
    }
}
