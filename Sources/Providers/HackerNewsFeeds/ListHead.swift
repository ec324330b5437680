import NewsbellModel

/// The first ids of a list. They are a tenth of its bytes, and most often tell all that has changed near the top.
struct ListHead {
    /// It must hold a front page.
    static let length: Int = 40
    /// A list of this length drops its last story as it gains one.
    private static let fullListLength: Int = 500

    let ids: [StoryID]

    /// The earlier list with this head. Nil if a story has left the head, since only the whole list tells where to.
    func joined(to earlier: [StoryID]) -> [StoryID]? {
        let present = Set(ids)
        let stayers = earlier.filter(present.contains)
        // Newcomers push stories out at the head's end. One that is missing before a stayer has gone some other way.
        let hasAnyLeft = !earlier.starts(with: stayers)
        guard ids.count == Self.length, !stayers.isEmpty, !hasAnyLeft else { return nil }
        let joined = ids + earlier.dropFirst(stayers.count)
        return Array(joined.prefix(max(earlier.count, Self.fullListLength)))
    }
}
