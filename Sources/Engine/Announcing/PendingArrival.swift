import NewsbellModel

/// An arrival that cannot be announced until its story and its state are loaded.
struct PendingArrival: Equatable, Sendable {
    /// A few arrivals get their rows only with their stories, since they may turn out dead or muted. More than
    /// this many would leave a hole in the list, so they hold their places.
    static let mostWithoutRows: Int = 10

    let id: StoryID
    let feed: Feed
    let reason: ArrivalReason
    /// The poll that brought the arrival.
    let occasion: Bell.Occasion
    let holdsRow: Bool
    /// The first fetch of the story failed.
    var isLate: Bool = false
}
