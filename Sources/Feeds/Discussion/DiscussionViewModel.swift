/// Loads one discussion and keeps it fresh while it is open. `Discussion` makes every decision.
package actor DiscussionViewModel {
    private enum Errand: Hashable {
        case comment(Int)
        case story, hints, timer
    }

    private let id: Int
    private let items: any ItemSource
    private let store: any FeedStore
    private let clock: any WallClock
    private let publish: @Sendable (DiscussionSnapshot) -> Void
    private var discussion: Discussion?
    private var published: DiscussionSnapshot?
    private var errands: Errands<Errand> = Errands()
    private var timerDeadline: Timestamp = .infinity

    package init(
        id: Int, items: any ItemSource, store: any FeedStore, clock: any WallClock,
        publish: @escaping @Sendable (DiscussionSnapshot) -> Void
    ) {
        (self.id, self.items, self.store, self.clock, self.publish) = (id, items, store, clock, publish)
    }

    /// Tasks under way, the timer among them.
    package var errandCount: Int { errands.count }

    /// Runs until `refreshes` ends.
    /// - Parameter story: If it is at hand, its replies are asked for without waiting for it again.
    package func run(story: Story?, refreshes: AsyncStream<Void>) async {
        await start(story: story)
        for await _ in refreshes { handle(.refresh) }
        stop()
    }

    package func start(story: Story?) async {
        discussion = Discussion(id: id, story: story, stored: await store.visit(to: id), now: clock.now)
        handle(.timePassed)
    }

    package func stop() {
        errands.cancelAll()
        if let stored = discussion?.stored(now: clock.now) { store.record([.discussion(stored)]) }
    }

    private func handle(_ event: Discussion.Event) {
        for effect in discussion?.handle(event, now: clock.now) ?? [] { perform(effect) }
        if let snapshot = discussion?.snapshot, snapshot != published {
            published = snapshot
            publish(snapshot)
        }
        guard let due = discussion?.nextDue, due < timerDeadline else { return }
        timerDeadline = due
        start(.timer) { [clock] in
            await clock.sleep(until: due)
            return .timePassed
        }
    }

    private func perform(_ effect: Discussion.Effect) {
        switch effect {
        case .fetchStory(let validator):
            start(.story) { [items, id] in .story(await items.story(id, validator: validator)) }
        case .fetchComment(let id, let validator):
            start(.comment(id)) { [items] in .comment(id, await items.comment(id, validator: validator)) }
        case .askForChanges(let validator):
            start(.hints) { [items] in .changes(await items.changedItems(validator: validator)) }
        case .store(let stored): store.record([.discussion(stored)])
        }
    }

    private func start(_ errand: Errand, _ work: @escaping @Sendable () async -> Discussion.Event) {
        errands.start(errand) { await self.deliver(await work(), ending: errand) }
    }

    private func deliver(_ event: Discussion.Event, ending errand: Errand) {
        guard !Task.isCancelled else { return }
        errands.finish(errand)
        if errand == .timer { timerDeadline = .infinity }
        handle(event)
    }
}
