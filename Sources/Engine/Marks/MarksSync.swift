import NewsbellModel
import NewsbellPlatform
import NewsbellText

/// Owns the user's marks, and keeps them in step with the store that other panes share.
struct MarksSync: Sendable {
    /// A request for the store's marks that has not been answered yet.
    private struct CatchUp {
        /// The user's changes that the store will have tried to write by the time it answers.
        let awaitingReceipt: [UserChange]
        /// The answer will not have these, and would otherwise undo them.
        var changesSince: [MarkChange] = []
    }

    private static let followLength: Seconds = 7 * .day
    /// A local feed has no polls of its own to bring in other panes' marks.
    private static let localCatchUpPeriod: Seconds = 30
    private static let writeRetryPeriod: Seconds = 3
    private static let firstPruneDelay: Seconds = 5

    private(set) var marks: Marks
    private(set) var storeWarning: String?
    /// The order of the local feeds. Sorting them for every snapshot would cost more than all the rest.
    private var localLists: [Feed: [StoryID]] = [:]
    private var catchUp: CatchUp?
    private var isCatchUpWanted: Bool = true
    private var caughtUpAt: Instant = .distantPast
    private var isStoreBehind: Bool = false
    private var unconfirmedChanges: [UserChange] = []
    private var unconfirmedSaves: Set<StoryID> = []
    private var undoHistory: UndoHistory = UndoHistory()
    private var pruneAt: Instant

    init(marks: Marks, warning: String?, now: Instant) {
        self.marks = marks
        storeWarning = warning
        pruneAt = now + Self.firstPruneDelay
        sortLocalFeeds()
    }

    var unwrittenSaves: Set<StoryID> { isStoreBehind ? unconfirmedSaves : [] }

    func stories(in localFeed: Feed) -> [StoryID] {
        localLists[localFeed] ?? []
    }

    mutating func requestCatchUp() {
        isCatchUpWanted = true
    }

    mutating func apply(_ change: MarkChange, _ round: inout Round) {
        marks.apply(change)
        catchUp?.changesSince.append(change)
        round.record(.mark(change))
        isCatchUpWanted = true
        if case .alerted = change {
            sortLocalFeeds()
        }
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

    mutating func noteFrontPage(_ ids: ArraySlice<StoryID>, _ round: inout Round) {
        let newBests = zip(1..., ids).filter { rank, id in
            guard let entry = marks.recap[id] else { return true }
            return rank < entry.bestRank
        }
        for (rank, id) in newBests {
            apply(.reachedFrontPage(id, RecapEntry(reachedAt: round.now.wallTime, bestRank: rank)), &round)
        }
        if !newBests.isEmpty {
            sortLocalFeeds()
        }
    }

    mutating func handle(_ request: MarkRequest, for story: Story, _ round: inout Round) {
        let ofStory = " of “\(story.title.limited(to: 40))”"
        switch request {
        case .read:
            markRead(story, &round)
            undoHistory.keepRead(story)
        case .readAgain:
            round.record(.visited(story, at: round.now.wallTime))
            undoHistory.keepRead(story)
        case .unread: markUnread(story, &round)
        case .toggleRead where marks.isRead(story):
            undoably("marking" + ofStory, keeping: story, &round) { $0.markUnread(story, &$1) }
        case .toggleRead: undoably("marking" + ofStory, &round) { $0.markRead(story, &$1) }
        case .toggleSaved:
            undoably((marks.saved[story.id] == nil ? "saving" : "unsaving") + ofStory, keeping: story, &round) {
                $0.toggleSaved(story, &$1)
            }
        case .toggleHidden: undoably("hiding" + ofStory, &round) { $0.toggleHidden(story, &$1) }
        case .toggleFollowed: toggleFollowed(story, &round)
        case .visitAlerts: visitAlerts(of: story.id, &round)
        }
    }

    mutating func markAllSeen(_ ids: [StoryID], in feed: Feed, _ round: inout Round) {
        undoably("marking as seen", &round) { $0.markSeen(ids, in: feed, &$1) }
    }

    mutating func markAllRead(_ ids: [StoryID], in feed: Feed, stories: StoryCache, _ round: inout Round) {
        let unread = ids.filter { marks.read[$0] == nil }
        let now = round.now.wallTime
        undoably("marking of \(feed.shortName) as read", &round) { sync, round in
            sync.markSeen(ids, in: feed, &round)
            for change in unread.flatMap({
                stories[$0]?.readMarks(at: now) ?? [.read($0, comments: Marks.unknownCommentCount, at: now)]
            }) {
                sync.apply(change, &round)
            }
        }
        confirm(.markedRead(count: unread.count))
    }

    mutating func undo(_ round: inout Round) {
        guard let step = undoHistory.takeLatest() else { return confirm(.nothingToUndo) }
        if let story = step.story {
            round.record(.keptStory(story))
            for case .read(story.id, _, let time) in step.changes {
                round.record(.visited(story, at: time))
            }
        }
        for change in step.changes {
            apply(change, &round)
        }
        sortLocalFeeds()
        confirm(.undone(step.name))
    }

    mutating func planStoreWork(selection: FeedSelection, _ round: inout Round) {
        if round.deadlines.isDue(pruneAt) {
            pruneAt = round.now.instant + .hour
            round.record(.prune(now: round.now.wallTime, keptFeeds: selection.polled.map(\.name)))
        }
        guard catchUp == nil else { return }
        guard isCatchUpWanted || round.deadlines.isDue(regularCatchUpTime(front: selection.front)) else { return }
        catchUp = CatchUp(awaitingReceipt: unconfirmedChanges)
        unconfirmedChanges = []
        isCatchUpWanted = false
        round.request(.catchUp)
    }

    mutating func adopt(_ news: StoreNews, _ round: inout Round) {
        guard let finished = catchUp else { return }
        catchUp = nil
        caughtUpAt = round.now.instant
        storeWarning = news.warning
        isStoreBehind = news.isBehind
        if !isStoreBehind {
            unconfirmedSaves.formIntersection(finished.changesSince.compactMap(\.chosenStory))
        }
        for change in finished.awaitingReceipt {
            round.request(.announce(.receipt(change, isStored: !news.isBehind)))
        }
        guard let stored = news.stored else { return }
        marks = stored.marks
        for change in finished.changesSince {
            marks.apply(change)
        }
        sortLocalFeeds()
    }

    private func regularCatchUpTime(front: Feed) -> Instant? {
        if isStoreBehind { return caughtUpAt + Self.writeRetryPeriod }
        return front.isLocal ? caughtUpAt + Self.localCatchUpPeriod : nil
    }

    /// The user is told once the store has answered.
    private mutating func confirm(_ change: UserChange) {
        unconfirmedChanges.append(change)
        isCatchUpWanted = true
    }

    private mutating func undoably(
        _ name: String, keeping story: Story? = nil, _ round: inout Round,
        _ body: (inout MarksSync, inout Round) -> Void
    ) {
        let before = marks
        let earlierCount = round.storeChanges.count
        body(&self, &round)
        let changes: [MarkChange] = round.storeChanges.dropFirst(earlierCount).compactMap {
            if case .mark(let change) = $0 { change } else { nil }
        }
        undoHistory.note(name, changes: changes, story: story, before: before, now: round.now.wallTime)
    }

    private mutating func toggleHidden(_ story: Story, _ round: inout Round) {
        guard !story.isHidden(by: marks.hidden) else {
            for id in story.hidingIDs.filter(marks.hidden.contains) {
                apply(.shownAgain(id), &round)
            }
            return confirm(.shownAgain)
        }
        for id in story.hidingIDs {
            apply(.hidden(id, at: round.now.wallTime), &round)
        }
        for (feed, unseen) in marks.unseen where unseen.contains(story.id) {
            apply(.seen(feed: feed, [story.id]), &round)
        }
        visitAlerts(of: story.id, &round)
        confirm(.hidden)
    }

    private mutating func markRead(_ story: Story, _ round: inout Round) {
        let comments = story.comments ?? 0
        round.record(.visited(story, at: round.now.wallTime))
        for change in story.readMarks(at: round.now.wallTime) {
            apply(change, &round)
        }
        if let follow = marks.follows[story.id], follow.comments < comments {
            apply(.countedComments(story.id, comments), &round)
        }
        visitAlerts(of: story.id, &round)
    }

    private mutating func markUnread(_ story: Story, _ round: inout Round) {
        for change in story.unreadMarks {
            apply(change, &round)
        }
    }

    private mutating func visitAlerts(of id: StoryID, _ round: inout Round) {
        if marks.waitingAlerts.contains(where: { $0.story == id }) {
            apply(.visitedAlerts(id), &round)
        }
    }

    private mutating func toggleSaved(_ story: Story, _ round: inout Round) {
        if marks.saved[story.id] == nil {
            save(story, &round)
            unconfirmedChanges.append(.saved)
        } else {
            unconfirmedChanges.append(.unsaved(wasFollowed: marks.isFollowing(story.id, at: round.now.wallTime)))
            apply(.unsaved(story.id), &round)
            sortLocalFeeds()
        }
    }

    private mutating func toggleFollowed(_ story: Story, _ round: inout Round) {
        if marks.isFollowing(story.id, at: round.now.wallTime) {
            apply(.unfollowed(story.id), &round)
            unconfirmedChanges.append(.unfollowed)
        } else {
            save(story, &round)
            let follow = Follow(until: round.now.wallTime + Self.followLength, comments: story.comments ?? 0)
            apply(.followed(story.id, follow), &round)
            unconfirmedChanges.append(.followed)
        }
    }

    private mutating func save(_ story: Story, _ round: inout Round) {
        unconfirmedSaves.insert(story.id)
        round.record(.keptStory(story))
        apply(.saved(story.id, at: round.now.wallTime), &round)
        sortLocalFeeds()
    }

    private mutating func sortLocalFeeds() {
        for feed in [Feed.saved, .recap, .alerts] {
            localLists[feed] = marks.stories(in: feed)
        }
    }
}
