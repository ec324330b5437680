import NewsbellPlatform

/// The stored account of a metered service, shared by all panes: requests spent and replies kept.
package protocol RequestLedger: Sendable {
    /// The requests of the last day, oldest first.
    func requests(now: Timestamp) async -> [SpentRequest]

    /// Records the request if `isAllowed` says so of the last day's, all in one transaction.
    func spend(_ request: SpentRequest, if isAllowed: @escaping @Sendable ([SpentRequest]) -> Bool) async -> Bool

    func reply(to query: String) async -> KeptReply?
    func keep(_ reply: KeptReply, for query: String) async
}

package struct SpentRequest: Equatable, Sendable {
    package let at: Timestamp
    package let query: String
    package let isAutomatic: Bool

    package init(at: Timestamp, query: String, isAutomatic: Bool) {
        self.at = at
        self.query = query
        self.isAutomatic = isAutomatic
    }
}

package struct KeptReply: Equatable, Sendable {
    package let at: Timestamp
    package let body: String

    package init(at: Timestamp, body: String) {
        self.at = at
        self.body = body
    }
}
