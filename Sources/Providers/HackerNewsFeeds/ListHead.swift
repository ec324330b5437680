import NewsbellModel

/// The first ids of a list. The head is a tenth of the list's size, and usually shows every change near the top.
struct ListHead {
    /// The head must be at least as long as the front page.
    static let length: Int = 40
    /// A list of this length drops its last story when it gains a new one.
    private static let fullListLength: Int = 500

    let ids: [StoryID]

    /// Merges the head into the earlier list. Nil if a story left the head, as only the full list has its new rank.
    func joined(to earlier: [StoryID]) -> [StoryID]? {
        let present = Set(ids)
        let stayers = earlier.filter(present.contains)
        // New stories push old ones off the end of the head. A gap before a remaining story means a move or a removal.
        let hasAnyLeft = !earlier.starts(with: stayers)
        guard ids.count == Self.length, !stayers.isEmpty, !hasAnyLeft else { return nil }
        let joined = ids + earlier.dropFirst(stayers.count)
        return Array(joined.prefix(max(earlier.count, Self.fullListLength)))
    }
}
