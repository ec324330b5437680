import Feeds
import Services
import Store
import SystemCalls
import Testing

final class DiscussionTests {
    let clock = ManualClock()
    let store = SQLiteStore(path: nil)
    let snapshots = Locked<[DiscussionSnapshot]>([])
    lazy var site = FakeServices(clock: clock, stories: 1)
    var model: DiscussionViewModel?

    var latest: DiscussionSnapshot { snapshots.current.last ?? DiscussionSnapshot(id: 0, story: nil) }
    var outline: [String] { latest.rows.map { "\($0.depth) \($0.comment?.text.plainText ?? $0.stub ?? "")" } }

    func open(_ id: Int = 1, keepingHistory: Bool = false) async {
        await model?.stop()
        let items = ServiceDirectory(site, clock: clock, ledger: store).hackerNews
        model = DiscussionViewModel(id: id, items: items, store: store, clock: clock) { [snapshots] snapshot in
            snapshots.withLock { $0 = (keepingHistory ? $0 : []) + [snapshot] }
        }
        await model?.start(story: nil)
        await wait(0)
    }

    func wait(_ seconds: Timestamp) async {
        await clock.advance(by: seconds) { await clock.settle { await model?.errandCount ?? 0 } }
    }

    @Test func orderIsRankedAndRemovedCommentsStayOnlyAboveLiveOnes() async {
        let (first, second) = (site.reply(to: 1, "first"), site.reply(to: 1, "second"))
        site.reply(to: site.reply(to: first, "", ["deleted": true]), "orphan")
        site.reply(to: site.reply(to: second, "rude", ["dead": true]), "ruder", ["dead": true])
        site.put(1, ["kids": [second, first, second]])
        site.put(first + 3, ["kids": [1, first]])
        await open()
        #expect(outline == ["0 second", "0 first", "1 [deleted]", "2 orphan"])
        #expect(latest.rows.map(\.descendants) == [0, 2, 1, 0])
        #expect(latest.isLoaded)
    }

    @Test func loadingOnlyEverAddsBelow() async {
        for thread in 0..<5 { site.reply(to: site.reply(to: site.reply(to: 1, "\(thread)"), "reply"), "deeper") }
        site.state.withLock { $0.delay = { $0.contains("/3.json") ? 1 : 0.05 } }
        await open(keepingHistory: true)
        await wait(3)
        let history = snapshots.current.map { $0.rows.map(\.id) }
        #expect(history.last?.count == 15)
        #expect(zip(history, history.dropFirst()).allSatisfy { $1.starts(with: $0) })
    }

    @Test func aFailedCommentIsAStubThatRetries() async {
        site.reply(to: 1, "flaky")
        site.reply(to: 1, "fine")
        site.fail("item/2")
        await open()
        #expect(outline == ["0 [not loaded: HTTP 500]", "0 fine"])
        site.fault = nil
        await wait(2)
        #expect(outline == ["0 flaky", "0 fine"])
    }

    @Test func repliesAppearMarkedNewHoweverTheyAreHinted() async {
        let first = site.reply(to: 1, "[delayed]")
        await open()
        site.reply(to: first, "hinted", announced: true)
        site.put(site.nextID, ["type": "comment", "parent": 1, "text": "not in kids yet"], announced: true)
        await wait(10)
        #expect(outline == ["0 not in kids yet", "0 [delayed]", "1 hinted"])
        #expect(latest.rows.map(latest.isNew) == [true, false, true])

        site.put(first, ["text": "at last"])
        site.reply(to: first + 1, "never hinted")
        site.put(1, ["descendants": 4])
        await wait(90)
        #expect(outline == ["0 not in kids yet", "0 at last", "1 hinted", "2 never hinted"])
    }

    @Test func aVisitedThreadOpensOfflineAndMarksWhatCameSince() async {
        site.reply(to: 1, "old")
        await open()
        site.fail()
        await open()
        #expect(outline == ["0 old"])
        #expect(latest.failure == .status(500))
        site.fault = nil
        site.reply(to: 1, "new")
        await open()
        #expect(latest.rows.map(latest.isNew) == [false, true])
    }

    @Test func aMissedReplyIsFoundWhileTheStoryKeepsChanging() async {
        let first = site.reply(to: 1, "first")
        await open()
        site.reply(to: first, "never hinted")
        for score in 1...9 {
            site.put(1, ["descendants": 2, "score": score])
            await wait(10)
        }
        #expect(outline == ["0 first", "1 never hinted"])
    }

    @Test func aVisitThatFailedMakesNothingNew() async {
        site.reply(to: site.reply(to: 1, "first"), "second")
        site.fail("item/2")
        for _ in 0..<2 { await open() }
        site.fault = nil
        await wait(5)
        #expect(latest.rows.map(latest.isNew) == [false, false])
    }

    @Test func loadingEndsThoughManyCommentsKeepFailingSlowly() async {
        for number in 0..<60 { site.reply(to: 1, "\(number)") }
        site.fault = { $0.url.contains("item/1.") ? nil : .init(status: 404) }
        site.state.withLock { $0.delay = { $0.contains("item/1.") ? 0 : 30 } }
        await open()
        await wait(20)
        #expect(latest.isSlow)
        await wait(80)
        #expect(latest.isLoaded)
        #expect(latest.commentFailures.count == 60)
    }

    @Test func aPollHasItsOptionsAndAnUnknownIDItsMessage() async {
        site.put(2, ["type": "pollopt", "text": "Yes", "score": 7])
        site.put(1, ["type": "poll", "parts": [2]])
        await open()
        #expect(latest.pollOptions.map(\.votes) == [7])
        await open(99)
        #expect(latest.failure == .noSuchItem(99))
    }

    @Test func aThreadPastTheLimitIsCutShort() async {
        site.put(1, ["kids": Array(2..<30_000)])
        site.state.withLock { $0.delay = { $0.contains("item/1.") ? 0 : 1 } }
        await open()
        #expect(latest.isCutShort)
        #expect(site.requests("item/").count < 50)
    }

    @Test func fiveThousandCommentsFiveHundredDeepLoadWhole() async {
        site.put(1, ["kids": (0..<10).map { 2 + 500 * $0 }])
        for id in 2..<5002 {
            site.put(id, ["type": "comment", "text": "c", "kids": (id - 1) % 500 == 0 ? [Int]() : [id + 1]])
        }
        await open()
        #expect(latest.rows.map(\.id) == Array(2..<5002))
        #expect(latest.rows.last?.depth == 499)
    }
}
