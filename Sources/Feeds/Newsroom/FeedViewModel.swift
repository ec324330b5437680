/// Keeps the feeds fresh. It only waits, fetches, applies and publishes; `Newsroom` makes every decision.
package actor FeedViewModel {
    package enum Output: Sendable {
        case snapshot(Snapshot)
        case announcement(Announcement)
    }

    private enum Errand: Hashable {
        case poll(Feed)
        case story(Int)
        case claim(StoryID, Alert.Reason)
        case hints, stream, catchUp, timer
    }

    /// What is known before any request, for the first paint.
    package nonisolated let firstSnapshot: Snapshot

    private let feeds: any FeedSource
    private let items: any ItemSource
    private let store: any FeedStore
    private let clock: any WallClock
    private let publish: @Sendable (Output) -> Void
    private var newsroom: Newsroom
    private var published: Snapshot
    private var errands: Errands<Errand> = Errands()
    private var timerDeadline: Timestamp = .infinity

    package init(
        settings: NewsroomSettings, memory: Memory, feeds: any FeedSource, items: any ItemSource, store: any FeedStore,
        clock: any WallClock, publish: @escaping @Sendable (Output) -> Void
    ) {
        let newsroom = Newsroom(settings: settings, memory: memory, now: clock.now)
        let snapshot = newsroom.snapshot
        (self.newsroom, firstSnapshot, published) = (newsroom, snapshot, snapshot)
        (self.feeds, self.items, self.store, self.clock, self.publish) = (feeds, items, store, clock, publish)
    }

    /// Tasks under way, the timer among them.
    package var errandCount: Int { errands.count }

    /// Runs until the commands end. They come as one stream because tasks would reorder them.
    package func run(commands: AsyncStream<FeedCommand>) async {
        start()
        for await command in commands { obey(command) }
        stop()
    }

    package func start() { handle(.timePassed) }
    package func obey(_ command: FeedCommand) { handle(.command(command)) }
    package func stop() { errands.cancelAll() }

    private func handle(_ event: NewsroomEvent) {
        for effect in newsroom.handle(event, now: clock.now) { perform(effect) }
        let snapshot = newsroom.snapshot
        if snapshot != published {
            published = snapshot
            publish(.snapshot(snapshot))
        }
        // A timer that fires early costs one idle round; replacing it on every event would cost more.
        guard let due = newsroom.nextDue, due < timerDeadline else { return }
        timerDeadline = due
        start(.timer) { [clock] in
            await clock.sleep(until: due)
            return .timePassed
        }
    }

    private func perform(_ effect: NewsroomEffect) {
        switch effect {
        case .poll(let request): start(.poll(request.feed)) { [feeds] in .polled(request, await feeds.poll(request)) }
        case .cancelPoll(let feed): errands.cancel(.poll(feed))
        case .fetch(let id, let validator):
            start(.story(id)) { [items] in .fetched(.item(id), await items.story(id, validator: validator)) }
        case .askForChanges(let validator):
            start(.hints) { [items] in .heardOfChanges(await items.changedItems(validator: validator)) }
        case .openStream(let feed):
            start(.stream) { [feeds] in
                for await signal in feeds.signals(for: feed) { await self.deliver(.streamed(signal), ending: nil) }
                return .streamed(nil)
            }
        case .closeStream: errands.cancel(.stream)
        case .record(let changes): store.record(changes)
        case .catchUp: start(.catchUp) { [store] in .caughtUp(await store.catchUp()) }
        case .claim(let alert, let quietSince, let refresh):
            start(.claim(alert.story, alert.reason)) { [store] in
                .claimed(alert, refresh: refresh, won: await store.claim(alert, quietSince: quietSince))
            }
        case .announce(let announcement): publish(.announcement(announcement))
        }
    }

    private func start(_ errand: Errand, _ work: @escaping @Sendable () async -> NewsroomEvent) {
        errands.start(errand) { await self.deliver(await work(), ending: errand) }
    }

    private func deliver(_ event: NewsroomEvent, ending errand: Errand?) {
        guard !Task.isCancelled else { return }
        if let errand { errands.finish(errand) }
        if errand == .timer { timerDeadline = .infinity }
        handle(event)
    }
}
