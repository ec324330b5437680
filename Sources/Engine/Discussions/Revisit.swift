import NewsbellModel
import NewsbellPlatform

/// Which stored comments to ask for again. Asking for all would be hundreds of requests, mostly for nothing.
///
/// First come those that will be on screen and those that could still be edited. The rest follow only while the
/// story's count shows that something has changed.
struct Revisit: Sendable {
    private static let screenful: Int = 30
    /// The service lets an author edit for two hours.
    private static let editingTime: Seconds = 2 * .hour
    private static let batchSize: Int = 48

    let firstChecks: [PostID]
    /// Oldest first. The newest are the likeliest to have gained a reply.
    private var unchecked: [PostID]
    /// The service's count can be short of the comments that there are.
    private let expectedShortfall: Int
    /// After a long time, a removal may well hide a new reply in the count.
    private let isOld: Bool

    /// - Parameters:
    ///   - stored: The discussion as it was stored.
    ///   - storedAt: When that was.
    ///   - start: The comment that the view will begin at.
    ///   - now: The time.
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

    /// Empty once the comments loaded account for the count, or all have been checked.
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
