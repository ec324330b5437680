import NewsbellPlatform

/// What a metered service still permits.
package struct Allowance: Equatable, Sendable {
    package let requestsLeft: Int
    /// On the wall clock, since all panes share it. Nil while no automatic request could succeed.
    package let nextRefresh: Timestamp?

    package init(requestsLeft: Int, nextRefresh: Timestamp?) {
        self.requestsLeft = requestsLeft
        self.nextRefresh = nextRefresh
    }
}
