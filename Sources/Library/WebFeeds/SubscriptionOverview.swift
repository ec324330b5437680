import NewsbellModel

/// What the tree of subscriptions shows, apart from its counts.
package struct SubscriptionOverview: Equatable, Sendable {
    /// By address, with any secret masked.
    package var records: [String: FeedRecord] = [:]
    /// The time of each web feed's newest entry.
    package var newestTimes: [SourceID: Int] = [:]
    /// In lower case.
    package var foldedGroups: Set<String> = []

    package init() {}
}

extension Library {
    package func subscriptionOverview() async -> SubscriptionOverview {
        let overview: SubscriptionOverview? = await read { database in
            var overview = SubscriptionOverview()
            overview.records = try FeedTable(database: database).records()
            overview.foldedGroups = Set(try database.rows("SELECT name FROM folded_groups") { $0.text("name") })
            let query = "SELECT number, (SELECT max(time) FROM states WHERE feed = feeds.number) AS time FROM feeds"
            try database.forEachRow(query) { row in
                overview.newestTimes[SourceID(number: row.integer("number") ?? 0)] = row.integer("time")
            }
            return overview
        }
        return overview ?? SubscriptionOverview()
    }
}
