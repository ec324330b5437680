import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct AlertTests {
    @Test func onlyAMatchRingsAndItStaysUntilVisited() async {
        let pane = await TestPane {
            $0.bell = .alerts
            $0.alerts = rules("swift", "story")
        }.start()
        pane.site.post("Other news")
        await pane.wait(3)
        #expect(pane.bells == 0)
        pane.site.post("Swift news", to: ["top"])
        await pane.wait(600)
        #expect(pane.bells == 1)
        #expect(pane.screen.contains("! Swift news"))
        await pane.press("a", .enter)
        #expect(pane.opened == ["https://example.com/5"])
        #expect(pane.snapshot.waitingAlerts.isEmpty)
    }

    @Test func anArrivalThatAlertsRingsOnce() async {
        let pane = await TestPane { $0.alerts = rules("swift") }.start()
        pane.site.post("Swift news", to: ["new", "top"])
        pane.site.post("Other news")
        await pane.wait(600)
        #expect(pane.bells == 1)
    }

    @Test func crossingAThresholdAlertsOnceWithinTheFirstThirty() async {
        let pane = TestPane(stories: 100) { $0.alerts = rules("score>50") }
        pane.site.put(2, ["score": 99])
        await pane.start()
        for score in [51, 40, 70] {
            for id in [1, 50] { pane.site.put(id, ["score": score], announced: true) }
            await pane.wait(60)
        }
        #expect(pane.snapshot.waitingAlerts.map(\.story.id) == [.item(1)])
        #expect(pane.bells == 1)
    }

    @Test func aStoryThatMatchedOneRuleFromTheStartAlertsForAnother() async {
        let pane = await TestPane { $0.alerts = rules("story", "score>50") }.start()
        pane.site.put(2, ["score": 99], announced: true)
        await pane.wait(60)
        #expect(pane.bells == 1)
    }

    @Test func aCrossingBeforeTheStartIsListedSilentlyAndOnlyWithinTheFirstThirty() async {
        let folder = Scratch()
        let before = await TestPane(stories: 100, storeFolder: folder.path, tabs: [.top]).start()
        await before.stop()
        for id in [1, 2] { before.site.put(id, ["score": 99]) }
        before.site["top"] = Array(2...100) + [1]
        before.site.state.withLock { $0.delay = { $0.contains("stories") ? 1 : 0 } }
        let after = TestPane(before.site, clock: before.clock, storeFolder: folder.path, tabs: [.top]) {
            $0.alerts = rules("score>50")
        }
        await after.start().wait(5)
        #expect(after.snapshot.waitingAlerts.map(\.story.id) == [.item(2)])
        #expect(after.bells == 0)
    }

    @Test func aPaneWithItsBellOffLeavesTheRingingToAnother() async {
        let folder = Scratch()
        let quiet = await TestPane(storeFolder: folder.path) {
            $0.alerts = rules("swift")
            $0.bell = .off
        }.start()
        let loud = TestPane(quiet.site, clock: quiet.clock, storeFolder: folder.path, tabs: [.saved, .news]) {
            $0.alerts = rules("swift")
        }
        quiet.neighbours = [loud]
        loud.neighbours = [quiet]
        defer { quiet.neighbours = [] }
        await loud.start()
        quiet.site.post("Swift news")
        await quiet.press("s")
        await loud.wait(600)
        #expect(quiet.bells == 0)
        #expect(loud.bells == 1)
        #expect(loud.ids(.saved) == [3])
    }

    @Test func mutedStoriesHaveNoRowCountOrBell() async {
        let pane = await TestPane {
            $0.mutes = rules("spam")
            $0.alerts = rules("spam")
        }.start()
        pane.site.post("Spam")
        await pane.wait(3)
        #expect(pane.ids() == [3, 2, 1])
        #expect(pane.bells == 0)
        #expect(pane.screen.contains("1 muted"))
        #expect(pane.reader.frame.title == "newsbell")
    }

    @Test func ofTwoPanesOneRingsAndMarksAreShared() async {
        let folder = Scratch()
        let first = await TestPane(storeFolder: folder.path) { $0.alerts = rules("swift") }.start()
        let second = TestPane(first.site, clock: first.clock, storeFolder: folder.path) { $0.alerts = rules("swift") }
        first.neighbours = [second]
        second.neighbours = [first]
        defer { first.neighbours = [] }
        await second.start()
        first.site.post("Swift news")
        await first.wait(6)
        #expect(first.bells + second.bells == 1)
        await first.press("s", .enter)
        await first.wait(3)
        #expect(second.snapshot.marks.states.values.count(where: \.isSaved) == 1)
        #expect(second.snapshot[.news].unseen.isEmpty)
        #expect(second.snapshot.waitingAlerts.isEmpty)
    }

    @Test func aFollowedStoryAlertsInGroupsForAWeek() async {
        let pane = await TestPane(tabs: [.news, .saved]) { $0.interval = 600 }.start()
        await pane.press("f")
        pane.site["new"] = [2, 1]
        pane.site.put(3, ["descendants": 2])
        await pane.wait(121)
        #expect(pane.bells == 1)
        #expect(pane.screen.contains("2 new comments: Story 3"))
        #expect(pane.ids(.saved) == [3])
        pane.site.put(3, ["descendants": 5])
        await pane.wait(800)
        #expect(pane.bells == 1)
        await pane.wait(240)
        #expect(pane.bells == 2)
        #expect(pane.screen.contains("5 new comments"))
        await pane.press("a")
        #expect(pane.screen.contains("Enter fold"))
        pane.clock.jump(by: 7 * .day)
        pane.site.put(3, ["descendants": 9])
        await pane.wait(240)
        #expect(pane.bells == 2)
    }
}
