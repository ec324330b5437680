import Feeds
import Screens
import Services
import Store
import SystemCalls

/// One pane without a terminal: the real view model, services, store and screens, on a manual clock.
final class Bench {
    let clock: ManualClock
    let site: FakeServices
    let store: SQLiteStore
    let model: FeedViewModel
    private(set) var reader: Reader
    private(set) var snapshot: Snapshot
    private(set) var announcements: [Announcement] = []
    /// Those that are not for the view model.
    private(set) var effects: [Effect] = []
    /// Other panes on the same clock.
    var neighbours: [Bench] = []
    private let outputs = Locked<[FeedViewModel.Output]>([])

    init(
        _ site: FakeServices? = nil, clock: ManualClock = ManualClock(), stories: Int = 3, storePath: String? = nil,
        key: String? = "secret-key", tabs: [Feed] = [.news, .top],
        configure: (inout NewsroomSettings) -> Void = { _ in }
    ) {
        var settings = NewsroomSettings(tabs: tabs, feed: tabs[0])
        configure(&settings)
        self.clock = clock
        self.site = site ?? FakeServices(clock: clock, stories: stories)
        store = SQLiteStore(path: storePath)
        let services = ServiceDirectory(self.site, clock: clock, ledger: store, key: key, tabs: tabs)
        model = FeedViewModel(
            settings: settings, memory: store.recall(.all), feeds: services, items: services.hackerNews, store: store,
            clock: clock
        ) { [outputs] output in outputs.withLock { $0.append(output) } }
        snapshot = model.firstSnapshot
        reader = Reader(
            settings: settings, options: Reader.Options(), snapshot: snapshot, size: Size(columns: 80, rows: 24),
            moment: .utc(clock.now))
    }

    var screen: String { reader.frame.text }
    var bells: Int { snapshot.bells }
    var opened: [String] { effects.compactMap { if case .open(let url) = $0 { url } else { nil } } }

    func ids(_ feed: Feed = .news) -> [Int] { snapshot[feed].rows.compactMap(\.id.item) }

    @discardableResult
    func start() async -> Bench {
        await model.start()
        await wait(0)
        return self
    }

    func stop() async {
        await model.stop()
        store.flush()
    }

    func wait(_ seconds: Timestamp) async {
        await clock.advance(by: seconds, settle: settle)
        await send(.timePassed)
    }

    func press(_ keys: Key...) async {
        for key in keys { await send(.key(key)) }
    }

    func type(_ text: String) async {
        for scalar in text.unicodeScalars { await press(.character(scalar)) }
    }

    func send(_ event: Event) async {
        await update(event)
        await settle()
    }

    private func update(_ event: Event) async {
        for effect in reader.update(event, at: .utc(clock.now)) {
            if case .feed(let command) = effect { await model.obey(command) } else { effects.append(effect) }
        }
    }

    private func settle() async {
        let panes = [self] + neighbours
        repeat {
            for pane in panes { await pane.takeOutputs() }
            await clock.settle(parked: { site.state.withLock(\.streams.count) }) {
                var count = 0
                for pane in panes { count += await pane.model.errandCount }
                return count
            }
        } while panes.contains { !$0.outputs.current.isEmpty }
    }

    private func takeOutputs() async {
        var newest: Snapshot?
        for output in outputs.exchange([]) {
            switch output {
            case .snapshot(let snapshot): newest = snapshot
            case .announcement(let announcement): announcements.append(announcement)
            }
        }
        guard let newest else { return }
        snapshot = newest
        await update(.snapshot(newest))
    }
}

extension ServiceDirectory {
    init(_ site: FakeServices, clock: ManualClock, ledger: SQLiteStore, key: String? = "secret-key", tabs: [Feed] = [])
    {
        self.init(
            addresses: Addresses(), account: NewsAPIAccount(key: key, requestsPerDay: 100, tabs: tabs), transport: site,
            ledger: ledger, clock: clock, retries: .immediate)
    }
}

extension Moment {
    static func utc(_ now: Timestamp = ManualClock.start) -> Moment { Moment(now: now) { _ in 0 } }
}

extension Frame {
    var text: String {
        lines.map { String($0.text.reversed().drop { $0 == " " }.reversed()) }.joined(separator: "\n")
    }
}
