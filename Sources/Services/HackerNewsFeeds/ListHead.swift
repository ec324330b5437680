import NewsModel

/// The first ids of a list. They are a tenth of its bytes, and most often tell all that has changed near the top.
struct ListHead {
    /// It must hold a front page.
    static let length: Int = 40

    let ids: [StoryID]

    /// The earlier list with this head. Nil if a story has gone from it, since only the whole list tells where to.
    func joined(to earlier: [StoryID]) -> [StoryID]? {
        let present = Set(ids)
        let stayerCount = earlier.count(where: present.contains)
        let areStayersInFront = earlier.prefix(stayerCount).allSatisfy(present.contains)
        guard ids.count == Self.length, stayerCount > 0, areStayersInFront else { return nil }
        // A list of full length drops its last as it gains one.
        return Array((ids + earlier.dropFirst(stayerCount)).prefix(earlier.count))
    }
}
