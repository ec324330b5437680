/// Counts rings, at most one for each refresh however many stories it brings.
struct Bell: Sendable {
    private static let rememberedRefreshes: Int = 64

    private(set) var rings: Int = 0
    private var lastRefresh: Int = 0
    private var lastStoryRefresh: (number: Int, at: Timestamp) = (0, -.infinity)
    private var rungRefreshes: [Int] = []

    mutating func newRefresh() -> Int {
        lastRefresh += 1
        return lastRefresh
    }

    /// Stories refreshed within moments of each other count as one refresh.
    mutating func storyRefresh(now: Timestamp) -> Int {
        lastStoryRefresh = (abs(now - lastStoryRefresh.at) > 2 ? newRefresh() : lastStoryRefresh.number, now)
        return lastStoryRefresh.number
    }

    mutating func ring(for refresh: Int?) {
        guard let refresh, !rungRefreshes.contains(refresh) else { return }
        rungRefreshes = rungRefreshes.suffix(Self.rememberedRefreshes - 1) + [refresh]
        rings += 1
    }
}
