import NewsbellHTTP
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct PollingTests {
    @Test func anUnchangedListCostsOneConditionalRequestATick() async {
        let pane = await TestPane().start()
        #expect(pane.ids() == [3, 2, 1])
        #expect(pane.bells == 0)
        #expect(pane.snapshot[.news].unseen.isEmpty)
        pane.site.forgetRequests()
        await pane.wait(120)
        #expect(pane.site.requests("newstories").count == 40)
        #expect(pane.site.requests("topstories").count == 1)
        #expect(pane.site.requests("stories").allSatisfy { $0.headers["If-None-Match"] != nil })
        #expect(pane.site.requests("item/").isEmpty)
    }

    @Test func arrivalsOfOneRefreshRingOnceAndAreFetchedOnce() async {
        let pane = await TestPane().start()
        pane.site.forgetRequests()
        pane.site.post("Four")
        pane.site.post("Five")
        await pane.wait(10)
        #expect(pane.ids() == [5, 4, 3, 2, 1])
        #expect(pane.bells == 1)
        #expect(pane.site.requests("item/").count == 2)
        #expect(pane.reader.frame.title == "(2) newsbell")
    }

    @Test func aChangeBelowTheHeadIsFollowed() async {
        let pane = await TestPane(stories: 6, tabs: [.top]).start()
        pane.site.forgetRequests()
        pane.site.put(7, ["title": "Seven"])
        pane.site["top"] = [1, 5, 2, 3, 7, 4, 6, 6]
        await pane.wait(3)
        #expect(pane.ids(.top) == [1, 5, 2, 3, 7, 4, 6])
        #expect(pane.site.requests("item/").count == 1)
        #expect(pane.snapshot[.top].moves.mapValues(\.places) == [.item(5): 3])
    }

    @Test func deletionsGapFillersAndReturnsAreSilent() async {
        let pane = TestPane(stories: 4)
        pane.site["new"] = [4, 3, 2]
        await pane.start()
        for list in [[3, 2, 1], [4, 3, 2]] {
            pane.site["new"] = list
            await pane.wait(3)
            #expect(pane.ids() == list)
        }
        pane.site.post("Dead", ["dead": true])
        pane.site.post("Deleted", ["deleted": true])
        await pane.wait(3)
        #expect(pane.ids() == [4, 3, 2])
        #expect(pane.bells == 0)
        #expect(pane.snapshot[.news].unseen.isEmpty)
    }

    @Test func aNullThatBecomesAStoryRingsOnce() async {
        let pane = await TestPane().start()
        pane.site["new"] = [4, 3, 2, 1]
        await pane.wait(20)
        #expect(pane.ids() == [3, 2, 1])
        #expect(pane.bells == 0)
        pane.site.put(4, ["title": "Late"])
        await pane.wait(60)
        #expect(pane.ids() == [4, 3, 2, 1])
        #expect(pane.bells == 1)
    }

    @Test func climbingIntoTheFirstThirtyArrivesOnce() async {
        let pane = await TestPane(stories: 200, tabs: [.top]).start()
        let low = Array(1...200)
        let high = [200] + Array(1...199)
        for list in [high, low, high] {
            pane.site["top"] = list
            await pane.wait(3)
        }
        #expect(pane.bells == 1)
        #expect(pane.snapshot[.top].unseen == [.item(200)])
    }

    @Test func anotherTabCountsButDoesNotRing() async {
        let pane = await TestPane().start()
        pane.site.post("Elsewhere", to: ["top"])
        await pane.wait(121)
        pane.site.post("Just before the switch", to: ["top"])
        await pane.press(.right)
        await pane.wait(1)
        #expect(pane.snapshot[.top].unseen.count == 2)
        #expect(pane.bells == 0)
    }

    @Test(arguments: [(200, "[]"), (200, "null"), (500, ""), (200, "[3,2"), (200, "<html>")])
    func aFailureKeepsTheListAndRecoversUnasked(status: Int, body: String) async {
        let pane = await TestPane().start()
        pane.site.fail("newstories", status: status, body: body)
        await pane.wait(300)
        #expect(pane.ids() == [3, 2, 1])
        #expect(pane.screen.contains("offline since 14:02 · retry in"))
        #expect(pane.site.requests("newstories").count < 3 * 16)
        pane.site.fault = nil
        pane.site.post("Meanwhile")
        await pane.wait(30)
        #expect(pane.snapshot[.news].health == .current)
        #expect(pane.bells == 1)
    }

    @Test(arguments: [(Feed.news, "new"), (.ask, "ask")]) func anEmptyFirstReplyIsNoBaseline(feed: Feed, list: String)
        async
    {
        let pane = TestPane(tabs: [feed])
        pane.site[list] = []
        await pane.start()
        #expect(pane.screen.contains("empty list") == (feed == .news))
        pane.site[list] = [3, 2, 1]
        await pane.wait(5)
        #expect(pane.ids(feed) == [3, 2, 1])
        #expect(pane.bells == 0)
        #expect(pane.snapshot[feed].unseen.isEmpty)
    }

    @Test func arrivalsHeldUpByAnOutageRingOnce() async {
        let pane = await TestPane().start()
        pane.site.fail("item/")
        for number in 0..<3 {
            pane.site.post("Held \(number)")
            await pane.wait(7)
        }
        #expect(pane.ids() == [3, 2, 1])
        #expect(pane.screen.contains("HTTP 500"))
        pane.site.fault = nil
        await pane.wait(60)
        #expect(pane.ids() == [6, 5, 4, 3, 2, 1])
        #expect(pane.bells == 1)
    }

    @Test func aListThatIsAllNewHoldsItsPlacesWhileItLoads() async {
        let pane = await TestPane().start()
        pane.site["new"] = (0..<40).map { pane.site.post("Night \($0)") }.reversed()
        pane.site.fail("item/")
        await pane.wait(3)
        #expect(pane.ids().count == 40)
        #expect(pane.snapshot[.news].unseen.isEmpty)
        #expect(pane.screen.contains("HTTP 500"))
    }

    @Test func anotherTabIsNotCalledLiveDuringAnOutage() async {
        let pane = await TestPane().start()
        pane.site.fail()
        await pane.wait(5)
        pane.site.state.withLock { $0.delay = { _ in 1 } }
        await pane.press(.right)
        #expect(pane.snapshot[.top].health == .loading)
    }

    @Test func aRemarkOrANoticeNeverHidesAnOutage() async {
        let pane = await TestPane().start()
        await pane.press("s")
        #expect(pane.screen.contains("Saved"))
        pane.site.fail()
        await pane.wait(5)
        #expect(pane.screen.contains("offline since"))
        await pane.send(.notice("Copied: https://example.com/3"))
        await pane.wait(60)
        #expect(pane.screen.contains("offline since"))
        #expect(pane.screen.contains("Copied"))
    }

    @Test func wakingAfterHoursCatchesUpWithOneBell() async {
        let pane = await TestPane().start()
        for number in 0..<120 { pane.site.post("Night \(number)") }
        pane.site.fault = { _ throws(HTTPError) in throw .unreachable("no route") }
        pane.clock.jump(by: 8 * .hour)
        await pane.wait(2)
        #expect(pane.screen.contains("8h ago"))
        #expect(pane.screen.contains("no route"))
        pane.site.fault = nil
        await pane.wait(2)
        #expect(pane.bells == 1)
        #expect(pane.screen.contains("news 99+"))
    }

    @Test func aSlowReplyHoldsUpNoKeyAndRefreshesMerge() async {
        let pane = await TestPane().start()
        pane.site.forgetRequests()
        pane.site.state.withLock { $0.delay = { $0.contains("newstories") ? 30 : 0 } }
        pane.site.post("Only in news")
        for _ in 0..<10 {
            await pane.press("r")
            await pane.wait(1)
        }
        #expect(pane.site.requests("newstories").count == 1)
        #expect(pane.screen.contains("loading"))
        await pane.press(.right)
        await pane.wait(30)
        #expect(pane.ids(.top) == [1, 2, 3])
        #expect(pane.ids() == [4, 3, 2, 1])
    }

    @Test func outsizedValuesAreCutToTheirLimits() async throws {
        let pane = TestPane()
        pane.site.put(3, ["title": String(repeating: "long ", count: 5000), "score": Int.max, "time": Int.min])
        let story = try #require(await pane.start().snapshot.stories[.item(3)])
        #expect(story.title.count == 500)
        #expect(story.title.hasSuffix("…"))
        #expect(story.score == 9_999_999)
        #expect(story.time == nil)
    }

    @Test func numbersUnderAnotherScreenWaitUntilItHasGone() async {
        let pane = await TestPane().start()
        await pane.press("c")
        pane.site.forgetRequests()
        pane.site.put(2, ["score": 77], announced: true)
        await pane.wait(60)
        #expect(pane.site.requests("item/2.").isEmpty)
        await pane.press("q")
        #expect(pane.screen.contains("77 points"))
    }

    @Test func numbersOnScreenStayCurrent() async {
        let pane = await TestPane().start()
        pane.site.put(3, ["score": 77], announced: true)
        pane.site.put(2, ["score": 88])
        await pane.wait(30)
        #expect(pane.screen.contains("77 points"))
        #expect(!pane.screen.contains("88 points"))
        await pane.wait(270)
        #expect(pane.screen.contains("88 points"))
        #expect(pane.bells == 0)
    }

    @Test func aHealthyStreamSlowsTheTimerAndSilenceRestoresIt() async {
        let pane = TestPane()
        pane.site.state.withLock { $0.allowsStreams = true }
        await pane.start().wait(1)
        pane.site.post("Pushed")
        pane.site.emit("put")
        let isShown = await eventually {
            await pane.wait(0)
            return pane.ids().first == 4
        }
        #expect(isShown)
        pane.site.forgetRequests()
        await pane.wait(40)
        #expect(pane.site.requests("newstories").isEmpty)
        await pane.wait(35)
        #expect(pane.site.requests("newstories").count >= 10)
        #expect(pane.site.requests("stream").count == 1)
    }

    @Test func aRefusedStreamIsRetriedEverMoreRarely() async {
        let pane = await TestPane().start()
        await pane.wait(300)
        #expect(pane.site.requests("stream").count == 9)
    }

    @Test func aSearchTabIsPolledOnceAMinute() async {
        let pane = await TestPane(tabs: [.search("Story"), .news]).start()
        pane.site.post("Story 4")
        await pane.press(.right, .left, .right, .left)
        await pane.wait(121)
        #expect(pane.site.requests("search_by_date").count == 3)
        #expect(pane.ids(.search("Story")) == [4, 3, 2, 1])
    }
}
