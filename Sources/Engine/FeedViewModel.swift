import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit

/// Keeps the feeds fresh. This actor only waits, fetches and publishes; `FeedEngine.step` makes every decision.
package actor FeedViewModel {
    package enum Output: Sendable {
        case snapshot(Snapshot)
        case announcement(Announcement)
    }

    private enum Work: Hashable {
        case poll(Feed)
        case stream(Feed)
        case story(StoryID)
        case hints(ServiceID)
        case claim(Alert.Subject)
        case catchUp
    }

    /// The stored state, for the first paint.
    package nonisolated let firstSnapshot: Snapshot

    private let services: ServiceDirectory
    private let library: Library
    private let clock: any TimeSource
    private let isObserver: Bool
    private let canRing: @Sendable () -> Bool
    private let publish: @Sendable (Output) -> Void
    private let scheduler: Scheduler<Work>
    private var engine: FeedEngine
    private var published: Snapshot

    /// - Parameters:
    ///   - start: The configuration, and the feed in front.
    ///   - services: Where the stories come from.
    ///   - library: Where marks and content are stored. The first screen's are read before this returns.
    ///   - clock: The only source of time.
    ///   - canRing: Whether a bell would be heard now. If not, an alert is left for other processes to ring.
    ///   - publish: Takes each new snapshot and each announcement, in order.
    package init(
        start: EngineStart, services: ServiceDirectory, library: Library, clock: any TimeSource,
        canRing: @escaping @Sendable () -> Bool = { true }, publish: @escaping @Sendable (Output) -> Void
    ) {
        let engine = FeedEngine(
            start: start, catalog: services.catalog, storyServices: services.storyServices, now: clock.now.instant,
            open: library.open)
        let snapshot = engine.snapshot(at: clock.now)
        isObserver = start.isObserver
        self.engine = engine
        self.services = services
        self.library = library
        self.clock = clock
        self.canRing = canRing
        self.publish = publish
        scheduler = Scheduler(clock: clock)
        firstSnapshot = snapshot
        published = snapshot
    }

    package nonisolated var unownedExecutor: UnownedSerialExecutor { Worker.news.asUnownedSerialExecutor() }

    /// Tasks under way, the timer among them.
    package var taskCount: Int { scheduler.taskCount }

    /// Runs until the commands end. Commands come as one stream because separate tasks could reorder them.
    package func run(commands: AsyncStream<FeedCommand>) async {
        start()
        for await command in commands {
            handle(command)
        }
        stop()
    }

    package func start() {
        step(after: .timePassed)
    }

    package func handle(_ command: FeedCommand) {
        step(after: .command(command))
    }

    package func stop() {
        scheduler.cancelAll()
    }

    private func step(after event: EngineEvent) {
        let result = engine.step(after: event, at: clock.now)
        for effect in result.effects {
            perform(effect)
        }
        if result.snapshot != published {
            published = result.snapshot
            publish(.snapshot(result.snapshot))
        }
        scheduler.wake(at: result.nextDue, on: self) { self.step(after: .timePassed) }
    }

    private func perform(_ effect: EngineEffect) {
        switch effect {
        case .poll(let request):
            start(.poll(request.feed)) { [services] in .polled(request, await services.poll(request)) }
        case .cancelPoll(let feed):
            scheduler.cancel(.poll(feed))
        case .openStream(let feed):
            start(.stream(feed)) { await self.listen(to: feed) }
        case .closeStream(let feed):
            scheduler.cancel(.stream(feed))
        case .dropConnections(let feed):
            services.source(of: feed)?.dropConnections()
        case .fetch(let id, let validator):
            start(.story(id)) { [services] in .fetched(id, await services.story(id, validator: validator)) }
        case .askForChanges(let service, let validator):
            start(.hints(service)) { [services] in
                .heardOfChanges(service, await services.changedStories(of: service, validator: validator))
            }
        case .record(let changes):
            library.record(changes)
        case .catchUp:
            start(.catchUp) { [library, request = engine.viewRequest] in .caughtUp(await library.view(for: request)) }
        case .claim(let claim):
            start(.claim(claim.alert.subject)) { [library, isObserver, canRing] in
                .claimed(claim, isObserver ? .won : await claim.submit(to: library, canRing: canRing()))
            }
        case .announce(let announcement):
            publish(.announcement(announcement))
        }
    }

    private func start(_ key: Work, _ work: @escaping @Sendable () async -> EngineEvent) {
        scheduler.start(key, on: self, then: { self.step(after: $0) }, work: work)
    }

    private func listen(to feed: Feed) async -> EngineEvent {
        guard let source = services.source(of: feed) else { return .streamEnded(feed) }
        for await signal in source.signals(for: feed) where !Task.isCancelled {
            step(after: .streamSignalled(feed, signal))
        }
        return .streamEnded(feed)
    }
}
