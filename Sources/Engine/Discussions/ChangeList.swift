import NewsbellModel

/// Finds the new entries in the service's list of recently changed items.
///
/// The service may send a fresh batch each time, or put each change in front of the earlier ones. In the second case
/// most of the list has been handled already, and refetching every item would flood the service.
struct ChangeList: Sendable {
    /// A longer list is treated as a fresh batch, because comparing it would take too long.
    private static let longestCompared: Int = 500

    private var previous: [PostID] = []

    /// Returns the items that may have changed since the last list.
    mutating func replace(with ids: [PostID]) -> [PostID] {
        defer { previous = ids }
        guard ids.count <= Self.longestCompared else { return ids }
        let newCount = ids.indices.first { isLastListPushedBack(by: $0, in: ids) } ?? ids.count
        // The previous first item does not move when it changes again, so include it too.
        return Array(ids.prefix(newCount + 1))
    }

    /// True if the ids after the first `count` are the rest of the previous list, in the same order.
    private func isLastListPushedBack(by count: Int, in ids: [PostID]) -> Bool {
        let front = Set(ids.prefix(count))
        return previous.lazy.filter { !front.contains($0) }.starts(with: ids.dropFirst(count))
    }
}
