import NewsbellModel
import Testing

@testable import TestSupport

struct StreamTests {
    func start(_ pane: TestPane) async -> TestPane {
        pane.site.state.withLock { $0.allowsStreams = true }
        await pane.start().wait(1)
        return pane
    }

    func stream(_ ids: [Int], as list: String = "new", to pane: TestPane) {
        pane.site.emit("put", data: #"{"path":"/","data":\#(ids)}"#, to: list + "stories")
    }

    func holdsSoon(_ pane: TestPane, _ condition: () -> Bool) async -> Bool {
        await eventually {
            await pane.wait(0)
            return condition()
        }
    }

    @Test func aWholeListFromTheStreamNeedsNoPoll() async {
        let pane = await start(TestPane())
        pane.site.forgetRequests()
        stream([3, 2, 1], to: pane)
        pane.site.post("Pushed")
        stream([4, 3, 2, 1], to: pane)
        #expect(await holdsSoon(pane) { pane.bells == 1 })
        #expect(pane.site.requests("stories").isEmpty)
    }

    @Test func eventsThatPiledUpRingOnce() async {
        let pane = await start(TestPane())
        stream([3, 2, 1], to: pane)
        for number in 4...9 {
            pane.site.post("Pushed")
            stream(Array((1...number).reversed()), to: pane)
            #expect(await holdsSoon(pane) { pane.snapshot[.news].unseen.contains(.item(number)) })
        }
        #expect(pane.bells == 1)
    }

    @Test func aStreamThatLagsBehindAPollIsNotBelieved() async {
        let pane = await start(TestPane())
        stream([3, 2, 1], to: pane)
        pane.site.post("One")
        pane.site.post("Two")
        await pane.press("r")
        await pane.wait(1)
        pane.site.forgetRequests()
        stream([4, 3, 2, 1], to: pane)
        #expect(await holdsSoon(pane) { !pane.site.requests("newstories").isEmpty })
        #expect(pane.ids() == [5, 4, 3, 2, 1])
        #expect(pane.snapshot[.news].unseen == [.item(4), .item(5)])
    }

    @Test func anAlertComesAtOnceFromATabThatIsNotInFront() async {
        let pane = await start(TestPane(tabs: [.saved, .news, .top, .ask]) { $0.alerts = rules("zebra") })
        stream([3, 2, 1], to: pane)
        pane.site.post("A zebra")
        stream([4, 3, 2, 1], to: pane)
        #expect(await holdsSoon(pane) { pane.bells == 1 })
    }

    @Test(arguments: [("zebra", 2), ("feed:ask", 1), ("zebra -feed:top", 1), ("feed:search", 0)])
    func aStreamIsKeptOnlyWhereARuleNeedsOne(rule: String, streams: Int) async {
        let pane = await start(TestPane(tabs: [.saved, .news, .top, .ask]) { $0.alerts = rules(rule) })
        #expect(pane.site.openStreamCount == streams)
    }

    @Test(arguments: [true, false]) func aTabInTheBackgroundAsksForTheHeadOfItsListIfThatIsGiven(isGiven: Bool) async {
        let pane = await TestPane(stories: 200, tabs: [.top, .news]).start()
        if !isGiven { pane.site.fail("limitToFirst", status: 400) }
        pane.site.forgetRequests()
        for title in ["One", "Two"] {
            pane.site.post(title)
            await pane.wait(120)
        }
        #expect(pane.snapshot[.news].unseen == [.item(201), .item(202)])
        #expect(
            pane.site.requests("newstories").map { $0.url.contains("limit") }
                == (isGiven ? [true, true] : [true, false, false]))

        pane.site["new"].removeAll { $0 == 201 }
        await pane.wait(120)
        #expect(pane.ids() == pane.site["new"])
    }
}
