import Scheduling

/// Counts rings, at most one for each refresh however many stories it brings.
struct Bell: Sendable {
    /// One occasion to ring.
    struct Refresh: Hashable, Sendable {
        fileprivate let number: Int
    }

    /// Stories that come within this time of each other count as one refresh.
    private static let sharedSpan: Seconds = 2
    private static let rememberedRefreshes: Int = 64

    private(set) var rings: Int = 0
    private var lastNumber: Int = 0
    private var rungRefreshes: [Refresh] = []
    private var latestStoryRefresh: Refresh?
    private var latestStoryAt: Instant = .distantPast

    /// For what one poll of a list brings.
    mutating func newRefresh() -> Refresh {
        lastNumber += 1
        return Refresh(number: lastNumber)
    }

    /// For a story that comes by itself.
    mutating func storyRefresh(now: Instant) -> Refresh {
        defer { latestStoryAt = now }
        if let latestStoryRefresh, now - latestStoryAt <= Self.sharedSpan {
            return latestStoryRefresh
        }
        let refresh = newRefresh()
        latestStoryRefresh = refresh
        return refresh
    }

    /// Rings once for all these refreshes together, unless any of them has rung already.
    mutating func ring(for refreshes: [Refresh]) {
        guard !refreshes.isEmpty else { return }
        if !refreshes.contains(where: rungRefreshes.contains) {
            rings += 1
        }
        rungRefreshes.removeAll(where: refreshes.contains)
        rungRefreshes = (rungRefreshes + refreshes).suffix(Self.rememberedRefreshes)
    }
}
