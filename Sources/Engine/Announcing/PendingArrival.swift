import NewsbellModel

/// An arrival that cannot be announced until its story and its state are loaded.
struct PendingArrival: Equatable, Sendable {
    /// Up to this many arrivals get rows only once their stories load, since they may turn out dead or muted. More
    /// would leave a hole in the list, so they get placeholder rows.
    static let mostWithoutRows: Int = 10

    let id: StoryID
    let feed: Feed
    let reason: ArrivalReason
    /// The poll that brought the arrival.
    let occasion: Bell.Occasion
    let holdsRow: Bool
    /// True if the first fetch of the story failed.
    var isLate: Bool = false
}
