import NewsbellPlatform

/// Counts rings, at most one for each occasion however many stories it brings.
struct Bell: Sendable {
    /// A poll that brought stories, or a moment at which stories arrived individually.
    struct Occasion: Hashable, Sendable {
        fileprivate let number: Int
    }

    private struct Moment {
        var occasion: Occasion = Occasion(number: 0)
        var time: Instant = .distantPast
    }

    /// Changes of lists that come this close together are one burst, as the events are that wait for a stopped process.
    private static let burstGap: Seconds = 0.3
    /// Stories that come within this time of each other count as one occasion.
    private static let sharedSpan: Seconds = 2
    private static let rememberedOccasions: Int = 64

    private(set) var rings: Int = 0
    private var lastNumber: Int = 0
    private var rungOccasions: [Occasion] = []
    private var latestList: Moment = Moment()
    private var latestStory: Moment = Moment()

    /// Returns the occasion for the stories from one poll or event of a list.
    mutating func listOccasion(now: Instant) -> Occasion {
        latestList = occasion(after: latestList, within: Self.burstGap, now: now)
        return latestList.occasion
    }

    /// Returns the occasion for a story that arrives individually.
    mutating func storyOccasion(now: Instant) -> Occasion {
        latestStory = occasion(after: latestStory, within: Self.sharedSpan, now: now)
        return latestStory.occasion
    }

    private mutating func occasion(after latest: Moment, within gap: Seconds, now: Instant) -> Moment {
        guard now - latest.time > gap else { return Moment(occasion: latest.occasion, time: now) }
        lastNumber += 1
        return Moment(occasion: Occasion(number: lastNumber), time: now)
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
