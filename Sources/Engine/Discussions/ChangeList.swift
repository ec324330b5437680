import NewsbellModel

/// The service's list of recently changed items, and which of its entries are news.
///
/// The service may send a fresh batch each time, or put each change in front of the earlier ones. In the second case
/// most of the list has been dealt with already, and asking for all of it again would be a flood.
struct ChangeList: Sendable {
    /// A longer list is taken for a batch, because comparing it would take too long.
    private static let longestCompared: Int = 500

    private var previous: [PostID] = []

    /// Returns the items that may have changed since the last list.
    mutating func replace(with ids: [PostID]) -> [PostID] {
        defer { previous = ids }
        guard ids.count <= Self.longestCompared else { return ids }
        let newCount = ids.indices.first { isLastListPushedBack(by: $0, in: ids) } ?? ids.count
        // The item that was in front does not move when it changes again, so it counts too.
        return Array(ids.prefix(newCount + 1))
    }

    /// Whether all that follows the first `count` items is the rest of the last list, in its order.
    private func isLastListPushedBack(by count: Int, in ids: [PostID]) -> Bool {
        let front = Set(ids.prefix(count))
        return previous.lazy.filter { !front.contains($0) }.starts(with: ids.dropFirst(count))
    }
}
