import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct NetworkTroubleTests {
    func streamingPane() async -> TestPane {
        let pane = TestPane()
        pane.site.state.withLock { $0.allowsStreams = true }
        await pane.start().wait(1)
        #expect(await pane.announceChange())
        return pane
    }

    @Test func aRateLimitPausesTheHostAndTheStatusSaysUntilWhen() async {
        let pane = await TestPane().start()
        pane.site.limitRate(for: 120)
        await pane.wait(3)
        pane.site.fault = nil
        pane.site.forgetRequests()
        pane.site.post("Meanwhile")
        for _ in 0..<11 {
            await pane.press("r")
            await pane.wait(10)
        }
        #expect(pane.site.requests().isEmpty)
        #expect(pane.screen.contains("paused until 14:04:0"))
        #expect(!pane.screen.contains("live"))
        await pane.wait(11)
        #expect(pane.screen.contains("Meanwhile"))
        #expect(pane.bells == 1)
    }

    @Test func afterAChangeOfNetworkTheReaderIsLiveWithinAMinute() async {
        let pane = await streamingPane()
        pane.site.changeNetwork()
        pane.site.post("Elsewhere")
        await pane.wait(50)
        #expect(pane.screen.contains("Elsewhere"))
        #expect(pane.snapshot[.news].health == .current)
    }

    @Test func afterAChangeOfNetworkARefreshMendsItWithinFifteenSeconds() async {
        let pane = await streamingPane()
        pane.site.changeNetwork()
        pane.site.post("Elsewhere")
        await pane.press("r")
        await pane.wait(12)
        #expect(pane.screen.contains("Elsewhere"))
    }

    @Test(arguments: [(Feed.top, "topstories"), (.search("Story"), "search_by_date")])
    func aFailingTabInTheBackgroundIsAskedNoMoreOftenThanAHealthyOne(feed: Feed, path: String) async {
        let pane = await TestPane(tabs: [.news, feed]).start()
        pane.site.fail(path)
        pane.site.forgetRequests()
        await pane.wait(20 * .minute)
        #expect(pane.site.requests(path).count == 10)
    }

    @Test(arguments: [-10 * Seconds.minute, -.hour, .hour]) func settingTheClockChangesNoSchedule(change: Seconds) async
    {
        let pane = await TestPane { $0.alerts = rules("swift") }.start()
        pane.site.post("Swift before")
        await pane.wait(6)
        pane.clock.setWallClock(by: change)
        pane.site.forgetRequests()
        pane.site.post("Swift after")
        await pane.wait(6)
        pane.site.post("Plain")
        await pane.wait(24)
        #expect(pane.site.requests("newstories").count == 10)
        #expect(pane.site.requests("item/").count == 2)
        #expect(pane.bells == 3)
    }

    @Test func aFollowedStoryAlertsAgainAfterTheClockIsSetBack() async {
        let pane = await TestPane { $0.interval = 600 }.start()
        await pane.press("f")
        pane.site.put(3, ["descendants": 2])
        await pane.wait(20 * .minute)
        pane.clock.setWallClock(by: -.hour)
        pane.site.put(3, ["descendants": 3])
        await pane.wait(121)
        #expect(pane.bells == 2)
    }
}
