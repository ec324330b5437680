import NewsbellEngine
import NewsbellModel
import NewsbellScreens
import Testing

@testable import TestSupport

struct TriageTests {
    @Test func aHiddenStoryLeavesEveryFeedUntilItIsUndone() async {
        let pane = await TestPane().start()
        await pane.press("x", "x", "2")
        #expect(pane.ids(.news) == [1])
        #expect(pane.ids(.top) == [1])
        await pane.press("U")
        #expect(pane.ids(.top) == [1, 2])
        await pane.press("U")
        #expect(pane.ids(.top) == [1, 2, 3])
    }

    @Test func aHiddenStoryStaysHiddenInTheNextRun() async {
        let folder = Scratch()
        let first = await TestPane(storeFolder: folder.path).start()
        await first.press("x")
        await first.stop()
        #expect(await TestPane(storeFolder: folder.path).start().ids() == [2, 1])
    }

    @Test func whatIsHiddenIsShownWithTheReason() async {
        let pane = await TestPane { $0.mutes = rules("\"story 1\"") }.start()
        await pane.press("x", "X")
        #expect(pane.screen.contains(/Story 3.*\n.*hidden/))
        #expect(pane.screen.contains(/Story 1.*\n.*mute.*story 1/))
    }

    @Test func aLinkThatIsReadInOneStoryIsReadInAll() async {
        let pane = TestPane()
        pane.site.put(1, ["url": "http://www.example.com/3/?utm_source=feed"])
        await pane.start().press("u")
        #expect(pane.readIDs == [.item(1), .item(3)])
        await pane.press("u")
        #expect(pane.readIDs.isEmpty)
    }

    @Test func markingTheFeedReadIsUndoneInOneStep() async {
        let pane = await TestPane(stories: 200).start()
        await pane.press("u", "R")
        #expect(pane.readIDs.count == 200)
        await pane.press("U")
        #expect(pane.readIDs == [.item(200)])
    }

    @Test func nextGoesThroughTheUnseenOfAllTabsAndThenTheUnread() async {
        let pane = await TestPane().start()
        pane.site.post("Newest")
        pane.site.post("Ranked", to: ["top"])
        await pane.wait(130)
        await pane.press("n")
        #expect(pane.screen.contains(/▌.*Newest/))
        await pane.press("n")
        #expect(pane.screen.contains(/▌.*Ranked/))
        await pane.press(.down, "u", .up, "n")
        #expect(pane.screen.contains(/▌.*Story 2/))
    }

    @Test func aFilterNarrowsAsItIsTypedAndReachesStoriesThatWereNotLoaded() async {
        let pane = TestPane(stories: 300)
        pane.site.put(2, ["title": "Tide tables"])
        await pane.start()
        await pane.type("Ftid")
        #expect(pane.ids() == [2])
        await pane.press(.enter, .escape)
        #expect(pane.ids().count == 300)
    }

    @Test func aFeedThatIsOpenedByItselfCanBeGoneThroughToo() async {
        let pane = await TestPane().start()
        await pane.press("w", "R")
        #expect(pane.screen.contains("You have missed nothing"))
        await pane.press("U")
        #expect(pane.ids(.named("missed")).count == 3)
    }

    @Test func readStoriesCanBeLeftOut() async {
        let pane = await TestPane().start()
        await pane.type("u:hide-read on")
        await pane.press(.enter)
        #expect(pane.ids() == [2, 1])
    }

    @Test func anAlertAddedWhileRunningFiresAndIsListedWithItsRule() async {
        let pane = await TestPane(tabs: [.news, .alerts]).start()
        await pane.type("Atide*")
        await pane.press(.enter)
        pane.site.post("Tides again")
        await pane.wait(5)
        await pane.press("2")
        #expect(pane.screen.contains(/Tides again.*\n.*alert: tide\*/))
    }

    @Test func undoingTheMarkingOfAFeedSparesWhatWasReadSince() async {
        let pane = await TestPane().start()
        await pane.press("R", "c", "q", "U")
        #expect(pane.readIDs == [.item(3)])
    }
}
