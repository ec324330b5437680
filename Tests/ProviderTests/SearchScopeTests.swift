import NewsbellHackerNewsFeeds
import NewsbellModel
import NewsbellPlatform
import Testing

@testable import TestSupport

struct SearchScopeTests {
    @Test func aMentionInACommentCanAlert() async {
        let feed = Feed.named("comments:kelpworks")
        let pane = await TestPane(tabs: [.news, feed]) { $0.alerts = rules("kelpworks") }.start()
        pane.site.reply(to: 1, String(repeating: "Much else. ", count: 40) + "We use kelpworks daily.")
        await pane.wait(130)
        #expect(pane.bells == 1)
        await pane.press("2")
        #expect(pane.screen.contains(/Story 1\n.*….*We use kelpworks daily/))
    }

    @Test func theSearchSaysWhereItLooks() async {
        let pane = TestPane()
        pane.site.reply(to: 1, "A Story in a comment")
        await pane.start().type("u/Story")
        for (heading, count) in [("Stories", "3 results"), ("Comments", "1 result"), ("Stored", "1 result")] {
            await pane.wait(1)
            #expect(pane.screen.hasPrefix(" \(heading) Story"))
            #expect(pane.screen.contains(count))
            await pane.press(.control("o"))
        }
    }

    @Test(
        arguments: [
            ("by:oxbow", [2]), ("site:tides.example", [3]), ("Story score>50", [3, 2]), ("score>60 by:oxbow", []),
        ], [true, false])
    func termsNarrowASearch(search: (words: String, ids: [Int]), takesPoints: Bool) async {
        let pane = TestPane(tabs: [.search(search.words)])
        pane.site.put(1, ["url": "https://example.com/tides.example"])
        pane.site.put(2, ["by": "oxbow", "score": 60])
        pane.site.put(3, ["url": "https://www.tides.example/", "score": 70])
        if !takesPoints { pane.site.fail("points", status: 400) }
        await pane.start()
        #expect(pane.ids(.search(search.words)) == search.ids)
        #expect(pane.snapshot[.search(search.words)].health == .current)
    }

    @Test func afterAnAbsenceTheBestUnreadStoriesOfThatTimeAreOffered() async {
        let folder = Scratch()
        let first = await TestPane(storeFolder: folder.path).start()
        await first.press(.down)
        await first.stop()
        await first.wait(.hour)
        let modest = first.site.post("Modest", ["score": 10])
        let great = first.site.post("Great", ["score": 900])
        await first.wait(3 * .day)

        let pane = await TestPane(first.site, clock: first.clock, storeFolder: folder.path).start()
        await pane.press(.down)
        #expect(pane.screen.contains("w shows what you missed"))
        await pane.press("w")
        #expect(pane.ids(.missed) == [great, modest])
        #expect(pane.screen.contains("THE BEST OF 3 DAYS"))
        await pane.press("u")
        #expect(pane.ids(.missed) == [modest])
        await pane.press("q")
        #expect(!pane.screen.contains("what you missed"))
    }

    @Test func aFirstRunHasMissedOneDayAndIsOfferedNothing() async {
        let pane = TestPane()
        pane.site.put(1, ["time": Sample.now - 90_000])
        await pane.start()
        #expect(!pane.screen.contains("missed"))
        await pane.press("w")
        #expect(pane.ids(.missed) == [3, 2])
    }
}
