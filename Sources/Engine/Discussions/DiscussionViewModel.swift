import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// The options for opening a discussion.
package struct DiscussionOpening: Sendable {
    /// The story, if already loaded, so that its replies can be fetched at once.
    package var story: Story?
    /// The comment to start at.
    package var comment: PostID?
    package var usesStream: Bool
    /// Whether the discussion only shows beside the list, which can change while it is open.
    package var isPreview: @Sendable () -> Bool = { false }

    package init(story: Story? = nil, comment: PostID? = nil, usesStream: Bool = false) {
        self.story = story
        self.comment = comment
        self.usesStream = usesStream
    }

    /// A search result or a Lobsters row lists no replies, so the story of the last visit stands in, with the new count.
    func story(after visit: Visit?) -> Story? {
        guard story?.replies.isEmpty != false, var visited = visit?.story else { return story }
        visited.comments = story?.comments ?? visited.comments
        return visited
    }
}

/// Loads one discussion and keeps it fresh while it is open. `Discussion.step` makes every decision.
package actor DiscussionViewModel {
    private enum Work: Hashable {
        case comment(PostID)
        case story, hints, stream, newestItem
    }

    private let id: StoryID
    private let source: any DiscussionSource
    private let store: (any DiscussionStore)?
    private let ahead: CommentsAhead?
    private let clock: any TimeSource
    private let publish: @Sendable (DiscussionSnapshot) -> Void
    private let scheduler: Scheduler<Work>
    private var discussion: Discussion?
    private var published: DiscussionSnapshot?
    private var isPreview: @Sendable () -> Bool = { false }

    /// If `store` is nil, earlier visits are ignored and this visit is not recorded.
    package init(
        id: StoryID, source: any DiscussionSource, store: (any DiscussionStore)?, ahead: CommentsAhead? = nil,
        clock: any TimeSource,
        publish: @escaping @Sendable (DiscussionSnapshot) -> Void
    ) {
        self.id = id
        self.source = source
        self.store = store
        self.ahead = ahead
        self.clock = clock
        self.publish = publish
        scheduler = Scheduler(clock: clock)
    }

    /// Requests every comment once and returns the resulting snapshot.
    package static func loadOnce(
        _ id: StoryID, from source: any DiscussionSource, store: (any DiscussionStore)?, clock: any TimeSource
    ) async -> DiscussionSnapshot? {
        let (snapshots, continuation) = AsyncStream.makeStream(
            of: DiscussionSnapshot.self, bufferingPolicy: .bufferingNewest(1))
        let viewModel = DiscussionViewModel(id: id, source: source, store: store, clock: clock) {
            continuation.yield($0)
        }
        await viewModel.start(DiscussionOpening())
        let loaded = await snapshots.first(where: \.isLoaded)
        await viewModel.stop()
        return loaded
    }

    package nonisolated var unownedExecutor: UnownedSerialExecutor { Worker.news.asUnownedSerialExecutor() }

    /// The number of running tasks, including the timer.
    package var taskCount: Int { scheduler.taskCount }

    /// Runs until `refreshes` ends or the task is cancelled.
    package func run(_ opening: DiscussionOpening, refreshes: AsyncStream<Void>) async {
        await start(opening)
        for await _ in refreshes {
            refresh()
        }
        stop()
    }

    package func start(_ opening: DiscussionOpening) async {
        isPreview = opening.isPreview
        let visit = await store?.visit(to: id)

        discussion = Discussion(id: id, opening: opening, visit: visit, source: source, at: clock.now)
        step(after: .timePassed)
    }

    package func refresh() {
        step(after: .refresh)
    }

    package func stop() {
        scheduler.cancelAll()
        if let stored = discussion?.stored(now: clock.now.wallTime) {
            store?.keep(stored)
        }
    }

    private func step(after event: Discussion.Event) {
        for effect in discussion?.step(after: event, at: clock.now) ?? [] {
            perform(effect)
        }
        if let snapshot = discussion?.snapshot, snapshot != published {
            published = snapshot
            publish(snapshot)
        }
        scheduler.wake(at: discussion?.nextDue, on: self) { self.step(after: .timePassed) }
    }

    private func perform(_ effect: Discussion.Effect) {
        switch (effect, source) {
        case (.store(let stored), _):
            store?.keep(stored)
        case (.fetchThread(let isDemanded), let source as any WholeThreadSource):
            let urgency: PollRequest.Urgency = isDemanded ? .demanded : isPreview() ? .background : .onScreen
            start(.story) { [id] in .thread(await source.thread(id.post, urgency: urgency)) }
        case (_, let source as any PostByPostSource):
            perform(effect, on: source)
        default:
            break
        }
    }

    private func perform(_ effect: Discussion.Effect, on source: any PostByPostSource) {
        switch effect {
        case .fetchStory(let validator):
            start(.story) { [id] in .story(await source.story(ofDiscussion: id.post, validator: validator)) }
        case .fetchComment(let id, let validator):
            start(.comment(id)) { [ahead, discussion = self.id] in
                if let fetched = ahead?.take(discussion.sibling(id)) { return .comment(id, fetched) }
                return .comment(id, await source.comment(id, validator: validator))
            }
        case .stream(.open):
            start(.stream) { await self.listen(to: source) }
        case .stream(.abandon):
            scheduler.cancel(.stream)
            source.dropConnections()
        case .askForChanges(let validator):
            start(.hints) { .changes(await source.changedPosts(validator: validator)) }
        case .askForNewestItem:
            start(.newestItem) { .newestItem(await source.newestNumber()) }
        case .fetchThread, .store:
            break
        }
    }

    private func listen(to source: any PostByPostSource) async -> Discussion.Event {
        for await signal in source.signalsOfChangedPosts() where !Task.isCancelled {
            step(after: .streamSignalled(signal))
        }
        return .streamEnded
    }

    private func start(_ key: Work, _ work: @escaping @Sendable () async -> Discussion.Event) {
        scheduler.start(key, on: self, then: { self.step(after: $0) }, work: work)
    }
}
