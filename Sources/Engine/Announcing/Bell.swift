import NewsbellPlatform

/// Counts rings, at most one for each occasion however many stories it brings.
struct Bell: Sendable {
    /// A poll that brought stories, or a moment at which stories arrived individually.
    struct Occasion: Hashable, Sendable {
        fileprivate let number: Int
    }

    /// Stories that come within this time of each other count as one occasion.
    private static let sharedSpan: Seconds = 2
    private static let rememberedOccasions: Int = 64

    private(set) var rings: Int = 0
    private var lastNumber: Int = 0
    private var rungOccasions: [Occasion] = []
    private var latestStoryOccasion: Occasion?
    private var latestStoryAt: Instant = .distantPast

    /// Returns an occasion for the stories from one poll of a list.
    mutating func newOccasion() -> Occasion {
        lastNumber += 1
        return Occasion(number: lastNumber)
    }

    /// Returns the occasion for a story that arrives individually.
    mutating func storyOccasion(now: Instant) -> Occasion {
        defer { latestStoryAt = now }
        if let latestStoryOccasion, now - latestStoryAt <= Self.sharedSpan {
            return latestStoryOccasion
        }
        let occasion = newOccasion()
        latestStoryOccasion = occasion
        return occasion
    }

    /// Rings once for all these occasions together, unless any of them has rung already.
    mutating func ring(for occasions: [Occasion]) {
        guard !occasions.isEmpty else { return }
        if !occasions.contains(where: rungOccasions.contains) {
            rings += 1
        }
        rungOccasions.removeAll(where: occasions.contains)
        rungOccasions = (rungOccasions + occasions).suffix(Self.rememberedOccasions)
    }
}
