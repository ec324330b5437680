import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellWebFeeds
import Testing

@testable import NewsbellEngine
@testable import TestSupport

struct RefreshInPartsTests {
    struct Engine {
        let feed = Feed(.web)
        var engine: FeedEngine
        var seconds = 0.0

        init(stored: [String]?) {
            var state = StoredState()
            state.lists[feed.name] = stored.map { keys in
                var list = StoredList()
                list.ids = keys.map { StoryID(service: .web, key: $0) }
                return list
            }
            let start = EngineStart(
                configuration: FeedConfiguration(tabs: [feed]), attention: Attention(feed: feed), stored: state)
            engine = FeedEngine(start: start, catalog: .installed, storyServices: [], now: ManualClock.start.instant)
        }

        @discardableResult
        mutating func answer(_ keys: [String], isLastPart: Bool) -> Snapshot {
            seconds += 10
            var poll = Poll(
                listing: Listing(stories: keys.map { Story(id: StoryID(service: .web, key: $0), title: $0) }))
            poll.progress = isLastPart ? nil : RefreshProgress(done: 1, total: 2)
            let request = PollRequest(feed: feed, urgency: .onScreen, configuration: FeedConfiguration(tabs: [feed]))
            let now = ClockReading(
                instant: ManualClock.start.instant + seconds, wallTime: ManualClock.startTime + seconds)
            return engine.step(after: .polled(request, poll), at: now).snapshot
        }
    }

    @Test func aFirstLoadIsSilentAndEachLaterRefreshRingsOnce() {
        var engine = Engine(stored: nil)
        engine.answer(["a"], isLastPart: false)
        #expect(engine.answer(["b", "a"], isLastPart: true)[engine.feed].unseen.isEmpty)

        engine.answer(["c", "b", "a"], isLastPart: false)
        let snapshot = engine.answer(["d", "c", "b", "a"], isLastPart: true)
        #expect(snapshot[engine.feed].unseen.count == 2)
        #expect(snapshot.bells == 1)
        #expect(engine.answer(["e", "d", "c", "b", "a"], isLastPart: true).bells == 2)
    }

    @Test func whatWasMissedBeforeTheStartRingsInNoPart() {
        var engine = Engine(stored: ["a"])
        engine.answer(["a"], isLastPart: false)
        let snapshot = engine.answer(["b", "a"], isLastPart: true)
        #expect(snapshot[engine.feed].unseen.count == 1)
        #expect(snapshot.bells == 0)
    }

    @Test func aLinkThatIsReadInOneTabIsReadInAll() async {
        let pane = await TestPane().start()
        var entry = Story(id: StoryID(service: .web, key: "w1"), title: "The same")
        entry.url = "http://www.example.com/3/?utm_source=feed"
        await pane.press("u")
        #expect(pane.snapshot.marks.isRead(entry))
        await pane.press("u")
        #expect(!pane.snapshot.marks.isRead(entry))
    }
}
