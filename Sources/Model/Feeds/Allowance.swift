import NewsbellPlatform

/// The remaining request budget of a metered service.
package struct Allowance: Equatable, Sendable {
    package let requestsLeft: Int
    /// On the wall clock, since all processes share the budget. Nil while no automatic request could succeed.
    package let nextRefresh: Timestamp?

    package init(requestsLeft: Int, nextRefresh: Timestamp?) {
        self.requestsLeft = requestsLeft
        self.nextRefresh = nextRefresh
    }
}
