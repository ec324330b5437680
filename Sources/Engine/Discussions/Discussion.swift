import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// The state machine of one open discussion, which does no I/O. Each step takes an event and the time, and produces
/// effects and a snapshot.
struct Discussion: Sendable {
    enum Event: Sendable {
        case story(Fetched<Story>)
        case thread(Fetched<WholeThread>)
        case comment(PostID, Fetched<Comment>)
        case changes(Fetched<[PostID]>)
        case streamSignalled(StreamSignal<[PostID]>)
        case streamEnded
        case newestItem(Fetched<Int>)
        case refresh
        case timePassed
    }

    enum Effect: Sendable {
        case fetchStory(validator: String?)
        case fetchThread(isDemanded: Bool)
        case fetchComment(PostID, validator: String?)
        case askForChanges(validator: String?)
        case stream(StreamWatch.Step)
        case askForNewestItem
        case store(StoredDiscussion)
    }

    private static let hintPeriod: Seconds = 4
    /// While the stream reports changes, polling for them is only a safety net.
    private static let safetyNetPeriod: Seconds = 30
    private static let storyPeriod: Seconds = 30
    /// A busy story is fetched every few seconds, which is too often to search for missed replies each time.
    private static let shortestSearchGap: Seconds = 25
    /// The minimum time between two user-requested refreshes of every comment.
    private static let refreshPause: Seconds = 30

    private(set) var snapshot: DiscussionSnapshot
    private(set) var nextDue: Instant?
    private var thread: ThreadLoader
    private var storyCheck: PollSchedule
    private var hintCheck: PollSchedule
    private var storyValidator: String?
    private var hintValidator: String?
    /// Nil if streams are turned off.
    private var stream: StreamWatch?
    private var revisit: Revisit?
    private var changeList: ChangeList = ChangeList()
    private var search: MissedReplySearch = MissedReplySearch()
    /// The items in the last list of changes that have been fetched as possible replies.
    private var examinedHints: Set<PostID> = []
    /// True if the story's count has been fetched since it was last compared with the loaded comments.
    private var hasUncheckedCount: Bool = false
    private var searchedAt: Instant = .distantPast
    private var refreshedAt: Instant = .distantPast
    private var hasUnstoredChanges: Bool = true

    private let earlierCheck: Timestamp?
    /// The failure to report if the service does not know the discussion.
    private let unknownItem: Failure

    /// Set if the service sends whole threads, at this period. Hints and single comments then play no part.
    private let threadPeriod: Seconds?
    private var isThreadDemanded: Bool = false

    init(id: StoryID, opening: DiscussionOpening, visit: Visit?, source: any DiscussionSource, at time: ClockReading) {
        let now = time.instant
        snapshot = DiscussionSnapshot(id: id, story: opening.story(after: visit))
        snapshot.newestAtFirstVisit = visit?.newestAtFirstVisit
        snapshot.place = visit?.place
        thread = ThreadLoader(root: id.post, stored: visit?.comments ?? [])
        stream = opening.usesStream ? StreamWatch(now: now) : nil
        storyCheck = PollSchedule()
        hintCheck = PollSchedule(lastPolledAt: now)
        unknownItem = source.failure(forUnknown: id.post)
        threadPeriod = (source as? any WholeThreadSource)?.period

        earlierCheck = visit?.storedAt

        guard threadPeriod == nil, let visit, !visit.comments.isEmpty,
            let stored = DiscussionSnapshot(id: id, stored: visit)
        else { return }
        let start = opening.comment ?? visit.place?.selected
        revisit = Revisit(of: stored, storedAt: visit.storedAt ?? 0, start: start, now: time.wallTime)
        thread.fetchFirst(revisit?.firstChecks ?? [])
        // Poll for changes at once, as they may name the comments that have gained a reply.
        hintCheck = PollSchedule()
    }

    mutating func step(after event: Event, at now: ClockReading) -> [Effect] {
        var deadlines = Deadlines(now: now.instant)
        var effects = takeIn(event, now: now.instant)
        if needsLayout(after: event) {
            layOut(now: now.instant)
        }
        if let threadPeriod {
            effects += startThreadFetch(every: threadPeriod, &deadlines)
        } else {
            continueRevisit()
            for id in thread.startFetches(&deadlines) {
                effects.append(.fetchComment(id, validator: thread.comments[id]?.validator))
            }
            effects += startDueChecks(&deadlines)
        }
        if hasAllAnswers {
            effects += finishLoading(now: now)
        }
        nextDue = deadlines.next
        return effects
    }

    /// Returns the discussion to store for a later visit, or nil if there is nothing new to store.
    func stored(now: Timestamp) -> StoredDiscussion? {
        guard hasUnstoredChanges, let story = snapshot.story else { return nil }
        guard storyCheck.hasAnswered || !thread.comments.isEmpty else { return nil }
        var stored = StoredDiscussion(
            id: snapshot.id, story: story, comments: Array(thread.comments.values), visitedAt: now,
            newestAtFirstVisit: snapshot.newestAtFirstVisit)
        stored.checkedAt = isWhole ? now : earlierCheck ?? now
        return stored
    }

    private var isWhole: Bool { snapshot.isLoaded && snapshot.failure == nil && !thread.hasOutage }

    private var hasAllAnswers: Bool {
        storyCheck.hasAnswered && (threadPeriod != nil || (thread.isIdle && (revisit == nil || hintCheck.hasAnswered)))
    }

    private mutating func continueRevisit() {
        guard hasAllAnswers, !snapshot.isLoaded, storyCheck.failure == nil else { return }
        thread.fetchFirst(revisit?.nextChecks(for: snapshot) ?? [])
    }

    private mutating func takeIn(_ event: Event, now: Instant) -> [Effect] {
        switch event {
        case .story(let result):
            receiveStory(result, now: now)
        case .thread(let result):
            if case .found(let whole, _) = result {
                let hasChanged = thread.replaceAll(with: whole.comments) || whole.story != snapshot.story
                hasUnstoredChanges = hasUnstoredChanges || hasChanged
            }
            receiveStory(result.map(\.story), now: now)
        case .comment(let id, let result):
            let hasChanged = thread.receive(result, for: id, now: now)
            hasUnstoredChanges = hasUnstoredChanges || hasChanged
            if result.failure == nil {
                id.number.map { search.noteExamined($0) }
            }
        case .changes(let result):
            // By now, the replies in the story's last count have had time to arrive through the list of changes.
            let effects = searchForMissedReplies(now: now)
            hintCheck.finish(failure: result.failure, now: now)
            if case .found(let ids, let validator) = result {
                hintValidator = validator
                receiveChanges(ids)
            }
            return effects
        case .streamSignalled(let signal):
            stream?.noteSignal(now: now)
            if case .replaced(let ids) = signal {
                receiveChanges(ids)
            } else if signal == .changed {
                hintCheck.hurry()
            }
        case .streamEnded:
            stream?.noteClosed(now: now)
        case .newestItem(let result):
            if case .found(let newest, _) = result {
                thread.examine(search.candidates(upTo: newest).map(PostID.number))
            }
        case .refresh:
            refresh(now: now)
        case .timePassed:
            break
        }
        return []
    }

    private mutating func receiveStory(_ result: Fetched<Story>, now: Instant) {
        if case .found(let story, let validator) = result {
            snapshot.story = story
            storyValidator = validator
        }
        let failure = if case .missing = result { unknownItem } else { result.failure }
        storyCheck.finish(failure: failure, now: now)
        guard snapshot.isLoaded, failure == nil else { return }
        hasUncheckedCount = true
        // The search for missed replies waits for the next list of changes.
        if snapshot.shortfall > 0 {
            hintCheck.bringForward(to: now + Self.hintPeriod)
        }
        thread.fetchAgain(thread.comments.values.filter(\.isDelayed).map(\.id))
    }

    private mutating func searchForMissedReplies(now: Instant) -> [Effect] {
        guard hasUncheckedCount, thread.isIdle, !thread.hasOutage else { return [] }
        guard now - searchedAt >= Self.shortestSearchGap else { return [] }
        hasUncheckedCount = false
        searchedAt = now
        switch search.nextStep(count: snapshot.story?.comments ?? 0, loaded: snapshot.loadedCommentCount, now: now) {
        case .none:
            return []
        case .askForNewestItem:
            return [.askForNewestItem]
        case .recheckEveryComment:
            thread.fetchAgain(Array(thread.members))
            return []
        }
    }

    private mutating func receiveChanges(_ ids: [PostID]) {
        let newestMember = thread.members.max() ?? snapshot.id.post
        search.noteNewestItem((ids + [newestMember]).compactMap(\.number).max() ?? 0)
        let changed = changeList.replace(with: ids)
        if changed.contains(snapshot.id.post) {
            storyCheck.hurry()
        }
        let pollOptions = snapshot.story?.pollOptions ?? []
        thread.fetchAgain(changed.filter { thread.members.contains($0) || pollOptions.contains($0) })

        // A parent can be slow to list a reply, so also examine items that are newer than the whole thread.
        guard snapshot.isLoaded else { return }
        let newer = ids.filter { $0 > newestMember && !pollOptions.contains($0) }
        thread.examine(newer.filter { !examinedHints.contains($0) })
        examinedHints = Set(newer)
    }

    private mutating func refresh(now: Instant) {
        isThreadDemanded = true
        storyCheck.hurry()
        hintCheck.hurry()
        thread.hurryRetries()
        if thread.isIdle, now - refreshedAt >= Self.refreshPause {
            refreshedAt = now
            thread.fetchAgain(Array(thread.members))
        }
    }

    private func needsLayout(after event: Event) -> Bool {
        guard case .comment = event else { return true }
        return thread.isLayoutDue
    }

    private mutating func layOut(now: Instant) {
        snapshot.failure = storyCheck.failure ?? hintCheck.failure
        thread.layOut(into: &snapshot, stopsAtFirstGap: !snapshot.isLoaded && revisit == nil, now: now)
    }

    private mutating func startThreadFetch(every period: Seconds, _ deadlines: inout Deadlines) -> [Effect] {
        let pace = PollSchedule.Pace(period: period, shortestGap: 1, retries: period...period)
        let isDue = storyCheck.startIfDue(at: pace, &deadlines)
        snapshot.isSlow = deadlines.isDue(storyCheck.slowAt)
        guard isDue else { return [] }
        defer { isThreadDemanded = false }
        return [.fetchThread(isDemanded: isThreadDemanded)]
    }

    private mutating func startDueChecks(_ deadlines: inout Deadlines) -> [Effect] {
        var effects: [Effect] = []
        if let step = stream?.dueStep(&deadlines) {
            effects.append(.stream(step))
        }
        let hintPeriod = stream?.isHealthy == true ? Self.safetyNetPeriod : Self.hintPeriod
        if storyCheck.startIfDue(at: Self.pace(period: Self.storyPeriod), &deadlines) {
            effects.append(.fetchStory(validator: storyValidator))
        }
        if hintCheck.startIfDue(at: Self.pace(period: hintPeriod), &deadlines) {
            effects.append(.askForChanges(validator: hintValidator))
        }
        snapshot.isSlow = deadlines.isDue(hintCheck.slowAt)
        return effects
    }

    private static func pace(period: Seconds) -> PollSchedule.Pace {
        PollSchedule.Pace(period: period, shortestGap: 1, retries: 4...30)
    }

    private mutating func finishLoading(now: ClockReading) -> [Effect] {
        snapshot.isLoaded = true
        // Wait for a complete load, or the missing comments would later be mistaken for new ones.
        if snapshot.newestAtFirstVisit == nil, isWhole {
            snapshot.newestAtFirstVisit =
                thread.members.map { thread.comments[$0]?.recency ?? $0.number ?? 0 }.max() ?? snapshot.id.post.number
                ?? 0
            hasUnstoredChanges = true
        }
        guard let stored = stored(now: now.wallTime) else { return [] }
        hasUnstoredChanges = false
        return [.store(stored)]
    }
}
