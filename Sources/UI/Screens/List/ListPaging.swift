import NewsbellEngine
import NewsbellModel

/// What a list knows of its rows that are not loaded, and where among them the cursor is to go.
struct ListPaging {
    var extent: ListExtent = ListExtent()
    /// Where the cursor goes once those rows have loaded.
    var target: ListAnchor?

    /// Whether the next key might be for a row that has not loaded yet.
    func isAwaitingRows(cursor: Int, loaded: Int) -> Bool {
        target != nil || (cursor == 0 && extent.rowsBefore > 0) || (cursor == loaded - 1 && extent.hasRowsAfter)
    }

    /// Returns the target's story once its row has loaded.
    mutating func update(from snapshot: FeedSnapshot) -> StoryID? {
        extent = snapshot.extent
        guard let target else { return nil }
        let isAtBottom = target == .bottom && !extent.hasRowsAfter
        guard let row = isAtBottom ? snapshot.rows.last : snapshot.rows.first(where: { target == .story($0.id) }) else {
            return nil
        }
        self.target = nil
        return row.id
    }
}
