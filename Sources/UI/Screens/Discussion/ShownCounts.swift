import NewsbellModel

/// The counts of comments that discussions have shown, so that a story's row never contradicts the pane beside it.
///
/// A service's own count lags, and includes comments that it no longer shows.
struct ShownCounts {
    private static let limit: Int = 500

    /// `listed` is the row's own count at that time. Once that changes, it is the newer of the two.
    private var counts: [StoryID: (shown: Int, listed: Int?)] = [:]

    func count(of story: Story) -> Int? {
        guard let known = counts[story.id], known.listed == story.comments else { return story.comments }
        return known.shown
    }

    mutating func note(_ shown: Int, for story: Story) {
        if counts.count >= Self.limit {
            counts = [:]
        }
        counts[story.id] = (shown, story.comments)
    }
}
