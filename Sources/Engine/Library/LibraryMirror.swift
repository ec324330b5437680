import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform

/// Holds the marks, and keeps them in step with the library. A change shows at once, and is written behind it.
struct LibraryMirror: Sendable {
    /// A request for the library's view that has not been answered yet.
    private struct CatchUp {
        /// The user's changes that the library will have tried to write by the time it answers.
        let awaitingReceipt: [UserChange]
        /// The answer will not include these, and would otherwise undo them.
        var changesSince: [MarkChange] = []
    }

    /// On a network file system no event tells of another machine's changes, and a local feed has no polls to do so.
    private static let localCatchUpPeriod: Seconds = 30
    private static let retryPeriod: Seconds = 3

    /// True for `watch`, which reads the stories' states, writes nothing, and keeps its alerts to itself.
    let isObserver: Bool
    private(set) var marks: Marks
    private(set) var warning: String?
    private(set) var failure: String?
    private(set) var newestEntry: Int
    private(set) var erasures: Int
    private(set) var hasSaves: Bool
    private(set) var isCatchUpWanted: Bool = true
    private var catchUp: CatchUp?
    private var caughtUpAt: Instant = .distantPast
    private var unconfirmedChanges: [UserChange] = []
    private var unconfirmedSaves: Set<StoryID> = []

    init(view: LibraryView, isObserver: Bool) {
        self.isObserver = isObserver
        marks = isObserver ? Marks() : view.marks
        warning = view.warning
        newestEntry = view.newestEntry
        erasures = view.erasures
        hasSaves = view.hasSaves
    }

    var unwrittenSaves: Set<StoryID> { failure == nil ? [] : unconfirmedSaves }

    mutating func requestCatchUp() {
        isCatchUpWanted = true
    }

    mutating func apply(_ change: MarkChange, _ round: inout Round) {
        marks.apply(change)
        catchUp?.changesSince.append(change)
        round.record(.mark(change))
        isCatchUpWanted = true
        if case .saved(let story, _) = change {
            unconfirmedSaves.insert(story.id)
        }
    }

    /// The user is told once the library has answered.
    mutating func confirm(_ change: UserChange) {
        unconfirmedChanges.append(change)
        isCatchUpWanted = true
    }

    mutating func note(_ change: ListChange, _ round: inout Round) {
        markSeen(change.departures, in: change.feed, &round)
        if !change.arrivals.isEmpty {
            apply(.arrived(feed: change.feed.name, change.arrivals, at: round.now.wallTime), &round)
        }
    }

    mutating func markSeen(_ ids: [StoryID], in feed: Feed, _ round: inout Round) {
        let unseen = ids.filter(marks.unseen(in: feed).contains)
        if !unseen.isEmpty {
            apply(.seen(feed: feed.name, unseen), &round)
        }
    }

    /// Records each story's best rank. Skips the stories whose stored rank has not loaded.
    mutating func noteFrontPage(_ ids: ArraySlice<StoryID>, _ round: inout Round) {
        for (rank, id) in zip(1..., ids) where !isObserver {
            guard let state = marks.states[id], rank < state.bestRank ?? .max else { continue }
            apply(.reachedFrontPage(id, rank: rank, at: round.now.wallTime), &round)
        }
    }

    mutating func startCatchUpIfDue(front: Feed, listsNeedLoading: Bool, _ round: inout Round) {
        guard catchUp == nil else { return }
        let isWanted = isCatchUpWanted || (listsNeedLoading && failure == nil)
        guard isWanted || round.deadlines.isDue(regularCatchUpTime(front: front)) else { return }
        catchUp = CatchUp(awaitingReceipt: unconfirmedChanges)
        unconfirmedChanges = []
        isCatchUpWanted = false
        round.request(.catchUp)
    }

    mutating func adopt(_ view: LibraryView, _ round: inout Round) {
        guard let finished = catchUp.take() else { return }
        caughtUpAt = round.now.instant
        warning = view.warning
        failure = view.failure
        newestEntry = view.newestEntry
        erasures = view.erasures
        hasSaves = view.hasSaves
        if view.isBusy {
            unconfirmedChanges = finished.awaitingReceipt + unconfirmedChanges
            isCatchUpWanted = true
        } else {
            for change in finished.awaitingReceipt {
                round.request(.announce(.receipt(change, isStored: failure == nil)))
            }
        }
        if failure == nil, !isCatchUpWanted {
            unconfirmedSaves = []
        }
        guard !isObserver else { return marks.states = view.marks.states }
        marks = view.marks
        finished.changesSince.forEach { marks.apply($0) }
    }

    private func regularCatchUpTime(front: Feed) -> Instant? {
        if failure != nil { return caughtUpAt + Self.retryPeriod }
        return front.kind.libraryList == nil ? nil : caughtUpAt + Self.localCatchUpPeriod
    }
}
