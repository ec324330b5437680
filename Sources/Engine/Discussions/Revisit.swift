import NewsbellModel
import NewsbellPlatform

/// Chooses the stored comments to refetch. Refetching all would take hundreds of requests, mostly wasted.
///
/// Comments that will be on screen or could have been edited come first. The rest follow only while the story's comment
/// count shows a change, or if the stored copy is old.
struct Revisit: Sendable {
    private static let screenful: Int = 30
    /// The service lets an author edit for two hours.
    private static let editingTime: Seconds = 2 * .hour
    private static let batchSize: Int = 48

    let firstChecks: [PostID]
    /// Oldest first. Batches come from the end, as the newest comments are the likeliest to have gained a reply.
    private var unchecked: [PostID]
    /// Zero or negative, since the service's count can be lower than the real number of comments.
    private let expectedShortfall: Int
    /// True after a day. By then a removal and a new reply may well have cancelled out in the count.
    private let isOld: Bool

    /// - Parameters:
    ///   - stored: The discussion as it was stored.
    ///   - storedAt: When the discussion was stored.
    ///   - start: The comment that the view will begin at.
    ///   - now: The current time.
    init(of stored: DiscussionSnapshot, storedAt: Timestamp, start: PostID?, now: Timestamp) {
        let startIndex = stored.rows.firstIndex { $0.id == start } ?? 0
        let visible =
            stored.rows[startIndex...].prefix(Self.screenful) + stored.rows[..<startIndex].suffix(Self.screenful / 3)
        let editable = stored.rows.filter { Timestamp($0.comment?.time ?? 0) > storedAt - Self.editingTime }
        firstChecks = (visible + editable).map(\.id) + stored.pollOptions.map(\.id)
        unchecked = stored.rows.filter { [first = Set(firstChecks)] in !first.contains($0.id) }
            .sorted { $0.recency < $1.recency }.map(\.id)
        expectedShortfall = min(0, stored.shortfall)
        isOld = abs(now - storedAt) > .day
    }

    /// Returns the next batch. Empty once the loaded comments match the count, or all have been checked.
    mutating func nextChecks(for current: DiscussionSnapshot) -> [PostID] {
        guard isOld || current.shortfall != expectedShortfall else { return [] }
        let batch = unchecked.suffix(isOld ? unchecked.count : Self.batchSize)
        unchecked.removeLast(batch.count)
        return batch.reversed()
    }
}

extension DiscussionSnapshot {
    /// How many more comments the service counts than are loaded.
    var shortfall: Int { (story?.comments ?? 0) - loadedCommentCount }
}
