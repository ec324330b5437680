/// One open discussion as a value: an event and the time go in, effects and a snapshot come out.
struct Discussion: Sendable {
    enum Event: Sendable {
        case story(Fetched<Story>)
        case comment(Int, Fetched<Comment>)
        case changes(Fetched<[Int]>)
        case refresh
        case timePassed
    }

    enum Effect: Sendable {
        case fetchStory(validator: String?)
        case fetchComment(Int, validator: String?)
        case askForChanges(validator: String?)
        case store(StoredDiscussion)
    }

    private static let hintPeriod: Timestamp = 4
    private static let storyPeriod: Timestamp = 30
    /// How long one slow comment may hold back those below it.
    private static let patience: Timestamp = 2

    private(set) var snapshot: DiscussionSnapshot
    private(set) var nextDue: Timestamp?
    private var tree: CommentTree = CommentTree()
    private var queue: CommentQueue = CommentQueue()
    /// Every id in the thread at the last layout.
    private var members: Set<Int> = []
    /// Changed items that may turn out to be new replies here.
    private var strangers: Set<Int> = []
    private var storyCheck: Check = Check(due: 0)
    private var hintCheck: Check
    private var sweep: (count: Int?, notBefore: Timestamp) = (nil, 0)
    private var repliesSinceLayout: Int = 0
    private var isUnsaved: Bool = true
    private var isStoryAnswered: Bool = false
    private let isRevisit: Bool

    private struct Check {
        var due: Timestamp?
        /// While it is under way, when it will have taken too long.
        var slowAt: Timestamp?
        var validator: String?
        var failure: Failure?
    }

    init(id: Int, story: Story?, stored: Visit?, now: Timestamp) {
        // A search result has no replies listed, where the stored story does.
        snapshot = DiscussionSnapshot(id: id, story: story?.replies.isEmpty == false ? story : stored?.story ?? story)
        snapshot.newestSeen = stored?.newestSeen
        snapshot.place = stored?.place
        for comment in stored?.comments ?? [] { tree.comments[comment.id] = comment }
        isRevisit = !tree.comments.isEmpty
        hintCheck = Check(due: now + Self.hintPeriod)
    }

    mutating func handle(_ event: Event, now: Timestamp) -> [Effect] {
        var agenda = Agenda(now: now)
        var isRefreshing = false
        repliesSinceLayout += 1
        switch event {
        case .story(let result): receiveStory(result, now: now)
        case .comment(let id, let result): receiveComment(id, result, now: now)
        case .changes(let result): receiveChanges(result, now: now)
        case .refresh:
            isRefreshing = true
            storyCheck.due = storyCheck.due.map { _ in now }
            if queue.isIdle { queue.wantAgain(Array(members)) }
        case .timePassed: break
        }
        queue.planRetries(&agenda, atOnce: isRefreshing)
        // A layout reorders the queue, so fetches wait for one that is due.
        var effects = needsLayout(after: event) ? [] : startFetches(now: now)
        if needsLayout(after: event) {
            layOut(now: now)
            effects += startFetches(now: now)
        }
        effects += planChecks(&agenda) + finishRound(now: now)
        agenda.wake(at: queue.inFlight.values.lazy.map { $0 + Self.patience }.filter { $0 > now }.min())
        nextDue = agenda.next
        return effects
    }

    /// What a later visit starts from; nil if there is nothing worth keeping.
    func stored(now: Timestamp) -> StoredDiscussion? {
        guard isUnsaved, let story = snapshot.story, isStoryAnswered || !tree.comments.isEmpty else { return nil }
        let newest = snapshot.newestSeen.map { snapshot.isLoaded ? max(tree.comments.keys.max() ?? 0, $0) : $0 }
        return StoredDiscussion(story: story, comments: Array(tree.comments.values), visitedAt: now, newestSeen: newest)
    }

    private mutating func receiveStory(_ result: Fetched<Story>, now: Timestamp) {
        (storyCheck.failure, isStoryAnswered) = (nil, true)
        // From the check before, so that its comments have had time to come the ordinary way.
        let count = snapshot.story?.comments ?? 0
        switch result {
        case .found(let story, let validator): (snapshot.story, storyCheck.validator) = (story, validator)
        case .unchanged: break
        case .missing: storyCheck.failure = .noSuchItem(snapshot.id)
        case .failed(let failure): storyCheck.failure = failure
        }
        storyCheck.due = now + (storyCheck.failure == nil ? Self.storyPeriod : Self.hintPeriod)
        guard snapshot.isLoaded else { return }
        queue.wantAgain(tree.comments.values.filter(\.isDelayed).map(\.id))
        // The hints can miss a reply; the story's count gives it away.
        if storyCheck.failure == nil, queue.isIdle, count > snapshot.rows.count(where: { $0.comment != nil }),
            count != sweep.count,
            now >= sweep.notBefore
        {
            sweep = (count, now + max(.minute, Timestamp(members.count) / 10))
            queue.wantAgain(Array(members))
        }
    }

    private mutating func receiveComment(_ id: Int, _ result: Fetched<Comment>, now: Timestamp) {
        if strangers.contains(id), !members.contains(id) {
            guard case .found(let comment, _) = result, let parent = comment.parent,
                parent == snapshot.id || members.contains(parent)
            else { return queue.forget(id) }
            tree.adopt(id, under: parent)
        }
        switch result {
        case .found(var comment, let validator):
            comment.validator = validator
            isUnsaved = isUnsaved || tree.comments[id] != comment
            tree.comments[id] = comment
            queue.finish(id, failure: nil, now: now)
            if tree.comments.count < CommentTree.sizeLimit { queue.want(comment.replies) }
        case .unchanged: queue.finish(id, failure: nil, now: now)
        case .missing: queue.finish(id, failure: .notPublishedYet, now: now)
        case .failed(let failure): queue.finish(id, failure: failure, now: now)
        }
    }

    private mutating func receiveChanges(_ result: Fetched<[Int]>, now: Timestamp) {
        (hintCheck.due, hintCheck.slowAt) = (now + Self.hintPeriod, nil)
        hintCheck.failure = if case .failed(let failure) = result { failure } else { nil }
        guard case .found(let ids, let validator) = result else { return }
        hintCheck.validator = validator
        if ids.contains(snapshot.id) { storyCheck.due = storyCheck.due.map { _ in now } }
        let options = snapshot.story?.pollOptions ?? []
        queue.wantAgain(ids.filter { members.contains($0) || options.contains($0) })
        guard snapshot.isLoaded else { return }
        let newest = members.max() ?? snapshot.id
        let unknown = ids.filter { $0 > newest && !options.contains($0) }
        queue.want(unknown.filter { !strangers.contains($0) })
        strangers = Set(unknown).union(strangers.filter { queue.inFlight[$0] != nil })
    }

    /// A layout walks the whole thread, so a big one is laid out only every so many replies.
    private func needsLayout(after event: Event) -> Bool {
        guard case .comment = event else { return true }
        return repliesSinceLayout > members.count / 64 || queue.inFlight.isEmpty || queue.isIdle
    }

    private mutating func layOut(now: Timestamp) {
        repliesSinceLayout = 0
        snapshot.failure = storyCheck.failure ?? hintCheck.failure
        guard let story = snapshot.story else { return }
        let nodes = tree.nodes(under: story, id: snapshot.id)
        members = Set(nodes.lazy.map(\.id))
        queue.reorder(story.pollOptions + nodes.map(\.id))
        snapshot.pollOptions = story.pollOptions.map { tree.comments[$0] ?? Comment(id: $0) }.filter {
            $0.removal == nil
        }
        snapshot.isCutShort = nodes.count >= CommentTree.sizeLimit

        var rows: [CommentRow] = []
        for node in nodes {
            if let content = content(of: node.id, now: now) {
                rows.append(CommentRow(id: node.id, parent: node.parent, depth: node.depth, content: content))
            } else if !snapshot.isLoaded && !isRevisit {
                // Showing only what nothing will be put above keeps the text still while the rest loads.
                break
            }
        }
        snapshot.rows = CommentTree.pruned(rows)
    }

    private func content(of id: Int, now: Timestamp) -> CommentRow.Content? {
        if let comment = tree.comments[id] {
            return comment.removal.map(CommentRow.Content.removed) ?? .comment(comment)
        }
        if let failure = queue.failure(of: id) { return .failed(failure) }
        return queue.inFlight[id].flatMap { now >= $0 + Self.patience ? .loading : nil }
    }

    private mutating func startFetches(now: Timestamp) -> [Effect] {
        var effects: [Effect] = []
        while let id = queue.next(now: now) {
            effects.append(.fetchComment(id, validator: tree.comments[id]?.validator))
        }
        return effects
    }

    private mutating func planChecks(_ agenda: inout Agenda) -> [Effect] {
        var effects: [Effect] = []
        if agenda.isDue(storyCheck.due) {
            storyCheck.due = nil
            effects.append(.fetchStory(validator: storyCheck.validator))
        }
        if agenda.isDue(hintCheck.due) {
            (hintCheck.due, hintCheck.slowAt) = (nil, agenda.now + PollSchedule.patience)
            effects.append(.askForChanges(validator: hintCheck.validator))
        }
        snapshot.isSlow = agenda.isDue(hintCheck.slowAt)
        return effects
    }

    private mutating func finishRound(now: Timestamp) -> [Effect] {
        guard queue.isIdle, isStoryAnswered else { return [] }
        snapshot.isLoaded = true
        if snapshot.newestSeen == nil, snapshot.failure == nil, !queue.hasOutage {
            (snapshot.newestSeen, isUnsaved) = (members.max() ?? snapshot.id, true)
        }
        guard let stored = stored(now: now) else { return [] }
        isUnsaved = false
        return [.store(stored)]
    }
}
