import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellSettings
import Testing

@testable import TestSupport

struct TruthfulBellTests {
    @Test func aPaneThatCannotBeHeardLeavesTheRingingToAnother() async {
        let folder = Scratch()
        let stopped = await TestPane(storeFolder: folder.path) { $0.alerts = rules("swift") }.start()
        let live = TestPane(stopped.site, clock: stopped.clock, storeFolder: folder.path, tabs: [.top, .news]) {
            $0.alerts = rules("swift")
        }
        live.neighbours = [stopped]
        await live.start()
        _ = stopped.canRing.exchange(false)
        stopped.site.post("Swift news")
        await live.wait(10)
        #expect(live.bells == 1)
        _ = stopped.canRing.exchange(true)
        await live.wait(200)
        #expect(stopped.bells == 0)
        #expect(live.bells == 1)
    }

    @Test func aPaneAloneRingsOnceItCanBeHeardAgain() async {
        let pane = await TestPane { $0.alerts = rules("swift") }.start()
        _ = pane.canRing.exchange(false)
        pane.site.post("Swift news")
        await pane.wait(600)
        #expect(pane.bells == 0)
        _ = pane.canRing.exchange(true)
        await pane.wait(3)
        #expect(pane.bells == 1)
    }

    @Test func aFollowedThreadThatIsOpenDoesNotAlert() async {
        let pane = await TestPane { $0.interval = 600 }.start()
        await pane.press("f", "c")
        pane.site.put(3, ["descendants": 2])
        await pane.wait(300)
        await pane.press("q")
        await pane.wait(300)
        #expect(pane.bells == 0)
        pane.site.put(3, ["descendants": 3])
        await pane.wait(121)
        #expect(pane.screen.contains("1 new comment: Story 3"))
    }

    @Test func followingWinsOverAMute() async {
        let pane = await TestPane { $0.mutes = rules("score>5") }.start()
        await pane.press("f")
        pane.site.put(3, ["score": 9])
        await pane.wait(121)
        #expect(pane.ids() == [2, 1])
        pane.site.put(3, ["descendants": 2])
        await pane.wait(121)
        #expect(pane.bells == 1)
    }

    @Test func aStoryThatIsMutedForItsLowScoreComesBack() async {
        let pane = await TestPane { $0.mutes = rules("score<5") }.start()
        #expect(pane.ids() == [])
        pane.site.put(2, ["score": 9], announced: true)
        await pane.wait(31)
        #expect(pane.ids() == [2])
        pane.site.put(3, ["score": 9])
        await pane.wait(300)
        #expect(pane.ids() == [3, 2])
    }

    @Test func aFollowedStoryCanAlertForItsCommentsAndForARuleAtOnce() async {
        let pane = await TestPane { $0.alerts = rules("score>50") }.start()
        await pane.press("f")
        pane.site.put(3, ["descendants": 2, "score": 60])
        await pane.wait(121)
        #expect(Set(pane.snapshot.waitingAlerts.map(\.alert.reason)) == [.comments, .rule])
        #expect(pane.bells == 1)
    }

    @Test func aRuleForOneFeedLeavesTheOthersAlone() async {
        let pane = await TestPane {
            $0.bell = .alerts
            $0.alerts = rules("swift feed:top")
            $0.mutes = rules("\"story 2\" feed:news")
        }.start()
        let id = pane.site.post("Swift news")
        await pane.wait(130)
        #expect(pane.bells == 0)
        pane.site["top"].append(id)
        await pane.wait(130)
        #expect(pane.bells == 1)
        #expect(pane.ids() == [4, 3, 1])
        #expect(pane.ids(.top) == [1, 2, 3, 4])
    }

    @Test func aNewConfigurationTakesEffectAtOnce() async {
        let pane = await TestPane().start()
        let text = SettingsText("tabs = top, ask\nmute = \"story 1\"\nalert = swift")
        await pane.send(.settingsFile(.success(text)))
        pane.site.forgetRequests()
        pane.site.post("Swift news", to: ["top"])
        await pane.wait(130)
        #expect(pane.screen.hasPrefix(" newsbell   top 1   ask\n"))
        #expect(pane.ids(.top) == [4, 2, 3])
        #expect(pane.snapshot.waitingAlerts.count == 1)
        #expect(pane.site.requests("newstories").isEmpty)
    }
}
