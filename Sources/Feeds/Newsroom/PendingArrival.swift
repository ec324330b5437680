/// An arrival that cannot be announced until its story is at hand.
struct PendingArrival: Sendable {
    private static let mostWithoutRows: Int = 10

    let id: StoryID
    let feed: Feed
    /// The refresh whose one bell it shares; nil for what was missed before the start, which is silent.
    let refresh: Int?
    /// Rings only if it alerts.
    let isQuiet: Bool
    /// A few arrivals get their rows with their stories, since they may turn out dead or muted. Many would
    /// leave a hole in the list, so they hold their places.
    let holdsRow: Bool
    /// Its story did not come with the rest of its refresh, so it shares a bell with other latecomers instead.
    var isLate: Bool = false

    static func batch(_ ids: [StoryID], in feed: Feed, refresh: Int?, isQuiet: Bool) -> [PendingArrival] {
        ids.map {
            PendingArrival(
                id: $0, feed: feed, refresh: refresh, isQuiet: isQuiet, holdsRow: ids.count > mostWithoutRows)
        }
    }
}
