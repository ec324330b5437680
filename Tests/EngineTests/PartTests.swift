import NewsbellApp
import NewsbellLibrary
import NewsbellModel
import NewsbellPlatform
import NewsbellProviderKit
import Testing

@testable import NewsbellEngine
@testable import TestSupport

private func round(at seconds: Seconds = 0) -> Round {
    Round(now: ClockReading(instant: Instant(seconds: seconds), wallTime: ManualClock.startTime + seconds))
}

private func poller(tabs: [Feed] = [.news, .top], lists: [Feed: [Int]] = [:]) -> FeedPoller {
    var configuration = FeedConfiguration(tabs: tabs)
    configuration.usesStream = false
    var stored: [String: StoredList] = [:]
    for (feed, numbers) in lists {
        stored[feed.name, default: StoredList()].ids = numbers.map(StoryID.item)
    }
    let selection = FeedSelection(front: tabs[0], tabs: tabs, catalog: .installed)
    return FeedPoller(selection: selection, configuration: configuration, storedLists: stored)
}

private func news(_ poller: FeedPoller, stories: StoryCache, alerts: [Rule] = []) -> NewsState {
    var configuration = FeedConfiguration(tabs: poller.selection.tabs)
    configuration.alerts = alerts
    var marks = Marks()
    marks.states = stories.table.mapValues { _ in StoryState() }
    return NewsState(
        configuration: configuration, attention: Attention(feed: poller.selection.front), poller: poller,
        lists: LibraryLists(), stories: stories, marks: marks)
}

extension FeedPoller {
    /// Answers every poll that is due with these ids.
    fileprivate mutating func poll(at seconds: Seconds, answering numbers: [Int]) -> [ListChange] {
        var round = round(at: seconds)
        startDuePolls(&round)
        for case .poll(let request) in round.effects {
            receive(Poll(listing: Listing(ids: numbers.map(StoryID.item))), for: request)
        }
        return compareAnsweredPolls(&round)
    }
}

struct FeedPollerTests {
    @Test func theFeedInFrontIsPolledAtTheIntervalAndTheOthersRarely() {
        var poller = poller()
        let polled = [0, 1, 3, 120].map { poller.poll(at: $0, answering: [1]).map(\.feed) }
        #expect(polled == [[.news, .top], [], [.news], [.news, .top]])
    }

    @Test func anAnswerIsComparedWithTheLast() {
        var poller = poller(tabs: [.news])
        #expect(poller.poll(at: 0, answering: [3, 2]).map(\.arrivals) == [[]])
        let change = poller.poll(at: 3, answering: [4, 3, 1]).first
        #expect(change?.arrivals == [.item(4)])
        #expect(change?.departures == [.item(2)])
        #expect(change?.arrivalReason == .justPosted)
    }

    @Test func whatCameSinceTheLastRunIsMarkedAsMissed() {
        var poller = poller(tabs: [.news], lists: [.news: [2]])
        let change = poller.poll(at: 0, answering: [3, 2]).first
        #expect(change?.arrivals == [.item(3)])
        #expect(change?.arrivalReason == .missedBeforeStart)
    }

    @Test func aSilentStreamDropsTheConnections() {
        let selection = FeedSelection(front: .news, tabs: [.news], catalog: .installed)
        var poller = FeedPoller(selection: selection, configuration: FeedConfiguration(tabs: [.news]), storedLists: [:])
        var effects: [EngineEffect] = []
        for seconds in [0, 1, 45, 46] {
            var round = round(at: Seconds(seconds))
            poller.startDuePolls(&round)
            effects += round.effects
        }
        #expect(effects.dropFirst() == [.openStream(.news), .closeStream(.news), .dropConnections(.news)])
    }
}

struct StoryLoaderTests {
    func fetches(_ loader: inout StoryLoader, _ wanted: [WantedStory], at seconds: Seconds) -> [StoryID] {
        var round = round(at: seconds)
        loader.startFetches(for: StoryDemand(stories: wanted, needsHints: false), &round)
        return round.effects.compactMap { if case .fetch(let id, _) = $0 { id } else { nil } }
    }

    @Test func onlyWhatIsMissingOldOrNamedAsChangedIsFetched() {
        var loader = StoryLoader(services: StoryServices(all: [.hackerNews]), mutes: [], stored: [])
        let wanted = [WantedStory(id: .item(1), maximumAge: 300), WantedStory(id: .item(2))]
        #expect(fetches(&loader, wanted + [WantedStory(id: .article("a"))], at: 0) == [.item(1), .item(2)])
        for number in 1...2 {
            loader.receive(.found(.item(number), validator: "v"), for: .item(number), now: Instant(seconds: 0))
        }
        #expect(fetches(&loader, wanted, at: 10) == [])
        loader.receiveHints(.found([.item(1), .item(2)], validator: nil), from: .hackerNews, now: Instant(seconds: 10))
        #expect(fetches(&loader, wanted, at: 11) == [.item(1)])
        loader.receive(.unchanged, for: .item(1), now: Instant(seconds: 11))
        #expect(fetches(&loader, wanted, at: 311) == [.item(1)])
    }

    @Test func fetchesAreBoundedAndAPauseIsWaitedOut() {
        var loader = StoryLoader(services: StoryServices(all: [.hackerNews]), mutes: [], stored: [])
        let wanted = (1...100).map { WantedStory(id: .item($0)) }
        #expect(fetches(&loader, wanted, at: 0).count == StoryLoader.concurrency)
        loader.receive(
            .failed(.paused(status: 429, until: Instant(seconds: 120))), for: .item(1), now: Instant(seconds: 0))
        #expect(fetches(&loader, [wanted[0]], at: 119) == [])
        #expect(fetches(&loader, [wanted[0]], at: 120) == [.item(1)])
    }
}

struct ArrivalAnnouncerTests {
    var announcer = ArrivalAnnouncer()
    var mirror = LibraryMirror(view: LibraryView(), isObserver: false)
    var cache = StoryCache(mutes: [])

    mutating func load(_ number: Int, _ title: String = "A story", at seconds: Seconds) -> [EngineEffect] {
        var round = round(at: seconds)
        cache.put(.item(number, title), validator: nil)
        announcer.announceWhatIsReady(news(poller(), stories: cache, alerts: rules("tides")), mirror: &mirror, &round)
        return round.effects
    }

    @Test mutating func oneRefreshRingsOnceHoweverLateItsStoriesCome() {
        announcer.expect([.item(1), .item(2), .item(3)], in: .news, reason: .justPosted, now: round().now.instant)
        for number in 1...3 { announcer.noteLate(.item(number)) }
        for number in 1...3 {
            #expect(load(number, at: Seconds(number * 10)) == [.announce(.arrival(.item(number), .news))])
        }
        #expect(announcer.rings == 1)
    }

    @Test mutating func anAlertRingsOnlyOnceItsClaimIsWon() throws {
        announcer.expect([.item(1)], in: .top, reason: .justPosted, now: round().now.instant)
        let claims = load(1, "Tides", at: 0).compactMap { if case .claim(let claim) = $0 { claim } else { nil } }
        #expect(announcer.rings == 0)
        var round = round()
        announcer.finish(
            try #require(claims.first), result: .won, news(poller(), stories: cache), mirror: &mirror, &round)
        #expect(announcer.rings == 1)
        #expect(mirror.marks.waitingAlerts.map(\.story) == [.item(1)])
    }
}

struct LibraryMirrorTests {
    var mirror = LibraryMirror(view: LibraryView(), isObserver: false)
    var editor = MarkEditor()
    var steps = round()

    @Test mutating func aMarkMadeDuringACatchUpOutlastsItsAnswer() {
        mirror.startCatchUpIfDue(front: .news, listsNeedLoading: false, &steps)
        editor.handle(.toggleSaved, for: .item(1), &mirror, &steps)
        var view = LibraryView()
        view.marks[.item(2)].savedAt = 0
        mirror.adopt(view, &steps)
        #expect(Set(mirror.marks.states.filter(\.value.isSaved).keys) == [.item(1), .item(2)])
        #expect(steps.effects == [.catchUp])
    }

    @Test(arguments: [true, false]) mutating func aReceiptSaysWhetherTheSaveWasStored(isStored: Bool) {
        editor.handle(.toggleSaved, for: .item(1), &mirror, &steps)
        mirror.startCatchUpIfDue(front: .news, listsNeedLoading: false, &steps)
        var view = LibraryView()
        view.failure = isStored ? nil : "database is locked"
        mirror.adopt(view, &steps)
        #expect(steps.effects.last == .announce(.receipt(.saved, isStored: isStored)))
        #expect(mirror.unwrittenSaves == (isStored ? [] : [.item(1)]))
    }
}
