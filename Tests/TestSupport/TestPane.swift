import NewsbellApp
import NewsbellArticles
import NewsbellEngine
import NewsbellHTTP
import NewsbellLibrary
import NewsbellModel
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellWidgets

/// The real services behind the real gate, with `FakeServices` for a network.
struct TestServices {
    let gate: GatedTransport
    let directory: ServiceDirectory

    init(
        _ site: FakeServices, clock: any TimeSource, library: Library = Library(), hackerNewsAddress: String? = nil
    ) {
        gate = GatedTransport(site, clock: clock)
        let context = ServiceContext(
            transport: RedirectFollower(gate), library: library, clock: clock, retries: .immediate)
        let addresses = hackerNewsAddress.map { [StoryID.item(1).service: $0] } ?? [:]
        directory = ServiceDirectory(catalog: .installed, context: context, otherAddresses: addresses)
    }

    var articles: ArticleFetcher {
        ArticleFetcher(services: directory) { .success("Text of\n\($0.count) bytes.\u{0C}") }
    }
}

/// One pane without a terminal: the real view model, services, store and screens, on a manual clock.
final class TestPane {
    let clock: ManualClock
    let site: FakeServices
    let library: Library
    let model: FeedViewModel
    let canRing = Locked(true)
    private(set) var reader: Reader
    private(set) var announcements: [Announcement] = []
    /// The effects that are not for the view model.
    private(set) var effects: [Effect] = []
    /// Other panes on the same clock.
    var neighbours: [TestPane] = []
    private let services: TestServices
    private let outputs = Locked<[FeedViewModel.Output]>([])

    init(
        _ site: FakeServices? = nil, clock: ManualClock = ManualClock(), stories: Int = 3, storeFolder: String? = nil,
        key: String? = "secret-key", tabs: [Feed] = [.news, .top],
        configure: (inout FeedConfiguration) -> Void = { _ in }
    ) {
        var configuration = Configuration.standard(tabs: tabs)
        configuration.feeds.options[.newsAPIKey] = key
        configure(&configuration.feeds)
        self.clock = clock
        self.site = site ?? FakeServices(clock: clock, stories: stories)
        library = Library(storeFolder.map { .folder($0) } ?? .memory, clock: clock)
        services = TestServices(self.site, clock: clock, library: library)
        let start = EngineStart(configuration: configuration.feeds, attention: Attention(feed: tabs[0]))
        model = FeedViewModel(
            start: start, services: services.directory, library: library, clock: clock,
            canRing: { [canRing] in canRing.current },
            publish: { [outputs] output in outputs.withLock { $0.append(output) } })
        let screenServices = ScreenServices(
            directory: services.directory, loadDiscussion: { _, _, _ in }, loadArticle: { _, _, _ in },
            articlePlace: { _ in nil },
            drawPicture: { _, _, _ in .failure(.noColors) },
            storedText: library.text)
        reader = Reader(
            settings: .standard(configuration),
            environment: Reader.Environment(services: screenServices, routes: .installed),
            snapshot: model.firstSnapshot, size: Size(columns: 80, rows: 24), time: .utc(clock.now))
    }

    var snapshot: Snapshot { reader.snapshot }
    var screen: String { reader.frame.text }
    var selectedTitle: String? { screen.firstMatch(of: /▌ ?\S+ [ ●!] (.+?)(  |\n)/).map { String($0.1) } }
    var readIDs: Set<StoryID> { Set(snapshot.marks.states.filter(\.value.isRead).keys) }
    var bells: Int { snapshot.bells }
    var opened: [String] { effects.compactMap { if case .open(let url, _) = $0 { url } else { nil } } }

    func ids(_ feed: Feed = .news) -> [Int] { snapshot[feed].rows.compactMap { Int($0.id.key) } }

    @discardableResult
    func start() async -> TestPane {
        await model.start()
        await wait(0)
        return self
    }

    func stop() async {
        await model.stop()
        await library.flush()
    }

    func wait(_ seconds: Seconds) async {
        await clock.advance(by: seconds, settle: settle)
        await send(.wake)
    }

    func press(_ keys: Key...) async {
        for key in keys { await send(.key(key)) }
    }

    /// The keys all come before the view model has answered any.
    func pressAtOnce(_ keys: [Key]) async {
        for key in keys { await update(.key(key)) }
        await settle()
    }

    /// What the real program does when the library's file changes.
    func catchUp() async {
        await model.handle(.libraryChanged)
        await wait(0)
    }

    func type(_ text: String) async {
        for scalar in text.unicodeScalars { await press(.character(scalar)) }
    }

    func send(_ event: Event) async {
        await update(event)
        await settle()
    }

    /// Runs each load of the open screens to its first result.
    func runLoads() async {
        for load in reader.loads { await load.runWithoutRefreshes() }
        await send(.wake)
    }

    /// Sends a stream event, and waits until the view model has polled because of it.
    func announceChange() async -> Bool {
        let before = site.requests("stories").count
        site.emit("put")
        return await eventually {
            await wait(0)
            return site.requests("stories").count > before
        }
    }

    private func update(_ event: Event) async {
        for effect in reader.update(event, at: .utc(clock.now)) {
            if case .feed(let command) = effect {
                await model.handle(command)
                continue
            }
            effects.append(effect)
            // This pane's browser always starts.
            if case .open(_, let story?) = effect { await model.handle(.mark(.read, story)) }
        }
    }

    private func settle() async {
        let panes = [self] + neighbours
        repeat {
            for pane in panes { await pane.takeOutputs() }
            await clock.settle(parked: { site.openStreamCount + panes.reduce(0) { $0 + $1.services.gate.waitingCount } }
            ) {
                var count = 0
                for pane in panes { count += await pane.model.taskCount }
                return count
            }
        } while panes.contains { !$0.outputs.current.isEmpty }
    }

    private func takeOutputs() async {
        var newest: Snapshot?
        var news: [Announcement] = []
        for output in outputs.exchange([]) {
            switch output {
            case .snapshot(let snapshot): newest = snapshot
            case .announcement(let announcement): news.append(announcement)
            }
        }
        announcements += news
        if let newest { await update(.snapshot(newest)) }
        for announcement in news { await update(.announcement(announcement)) }
    }
}

extension BackgroundLoad {
    func runWithoutRefreshes() async {
        await run(refreshes: AsyncStream { $0.finish() }) {}
    }
}
