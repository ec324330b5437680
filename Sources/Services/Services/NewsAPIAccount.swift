import Feeds

package struct NewsAPIAccount: Sendable {
    let key: String?
    let requestsPerDay: Int
    /// The feeds that refresh by themselves, and so share the budget.
    let tabs: [Feed]

    package init(key: String?, requestsPerDay: Int, tabs: [Feed]) {
        self.key = key
        self.requestsPerDay = requestsPerDay
        self.tabs = tabs
    }
}
