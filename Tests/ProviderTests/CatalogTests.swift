import NewsbellApp
import NewsbellEngine
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import TestSupport

struct CatalogTests {
    @Test(arguments: [
        ("New", "news"), (" top ", "top"), ("search: Two  Words", "search:Two Words"), ("source:BBC", "source:bbc"),
        ("headlines:Science", "headlines:science"), ("headlines:", "headlines"), ("headlines:gossip", nil),
        ("search", nil), ("top:1", nil), ("typed-search:x", nil),
    ])
    func feedsAreFoundByName(written: String, name: String?) {
        #expect(FeedCatalog.installed.feed(named: written)?.name == name)
    }

    struct Tides: FeedSource {
        let stories: Locked<[Story]>

        func poll(_ request: PollRequest) async -> Poll { Poll(listing: Listing(stories: stories.current)) }
    }

    /// All that a service needs is here: a description and a source.
    @Test func aNewServiceIsNamedInTheHelpPolledAndRung() async throws {
        let id = ServiceID("tides")
        let kind = FeedKind(
            service: id, name: "tides", summary: "High water", order: .newestFirst, pace: .fixed(.minute),
            wording: FeedKind.Wording(outage: "The sea is not answering"))
        let stories = Locked([Story(id: StoryID(service: id, key: "1"), title: "Ebb")])
        let catalog = FeedCatalog(services: [
            ServiceDescription(id: id, address: nil, feedKinds: [kind]) { _ in
                ServiceSources(feeds: Tides(stories: stories))
            }
        ])
        #expect(
            Usage(table: SettingsTable(catalog: catalog, keymap: Keymap(), themes: ThemeCatalog(themes: [], roles: [])))
                .help.contains("High water"))

        let feed = try #require(catalog.feed(named: "tides"))
        let clock = ManualClock()
        let library = Library()
        let context = ServiceContext(
            transport: FakeServices(clock: clock), library: library, clock: clock)
        let latest = Locked(Snapshot())
        let model = FeedViewModel(
            start: EngineStart(
                configuration: FeedConfiguration(tabs: [feed]), attention: Attention(feed: feed)),
            services: ServiceDirectory(catalog: catalog, context: context), library: library, clock: clock,
            publish: { if case .snapshot(let snapshot) = $0 { _ = latest.exchange(snapshot) } })
        await model.start()
        await clock.settle { await model.taskCount }
        stories.withLock { $0.insert(Story(id: StoryID(service: id, key: "2"), title: "Flood"), at: 0) }
        await clock.advance(by: 60) { await clock.settle { await model.taskCount } }
        #expect(latest.current[feed].rows.map(\.id.key) == ["2", "1"])
        #expect(latest.current.bells == 1)
    }
}
