import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellWidgets
import Testing

@testable import TestSupport

struct CursorTests {
    @Test func aRestingCursorTakesArrivalsAndAMovedOneKeepsItsStory() async {
        let pane = await TestPane().start()
        pane.site.post("Four")
        await pane.wait(3)
        await pane.press(.enter, .down, .down)
        pane.site.post("Five")
        await pane.wait(3)
        await pane.press(.enter, .right, .left, "o", "g")
        pane.site.post("Six")
        await pane.wait(3)
        await pane.press(.enter)
        #expect(pane.opened == [4, 2, 2, 6].map { "https://example.com/\($0)" })
    }

    @Test func aSelectedStoryStaysUntilTheCursorLeaves() async {
        let pane = await TestPane().start()
        await pane.press(.down)
        pane.site["new"] = [3, 1]
        await pane.wait(3)
        #expect(pane.screen.contains("Story 2"))
        await pane.press(.down, .enter)
        #expect(!pane.screen.contains("Story 2"))
        #expect(pane.opened == ["https://example.com/1"])
    }

    @Test func theViewStaysWithTheSelectionUntilThePaneIsUnattended() async {
        let pane = await TestPane().start()
        await pane.press(.down)
        for number in 0..<11 { pane.site.post("Burst \(number)") }
        await pane.wait(3)
        #expect(pane.screen.contains("↑ 3 new"))
        #expect(pane.screen.contains("Story 2"))
        await pane.wait(300)
        #expect(pane.screen.contains("Burst 10"))
        #expect(!pane.screen.contains("↑"))
        await pane.press("'", .enter)
        #expect(pane.opened == ["https://example.com/2"])
        #expect(pane.screen.contains("── earlier"))
    }

    @Test func aKeyMarksOnlyWhatIsOnScreenAndMTheRest() async {
        let pane = await TestPane().start()
        for number in 0..<14 { pane.site.post("Burst \(number)") }
        await pane.wait(3)
        await pane.press("z")
        #expect(pane.snapshot[.news].unseen.count == 4)
        #expect(!pane.screen.contains("earlier"))
        await pane.press("m")
        #expect(pane.snapshot[.news].unseen.isEmpty)
    }

    @Test func theWholeListScrollsAndSurvivesResizing() async {
        let pane = await TestPane(stories: 500, tabs: [.news]).start()
        #expect(pane.site.requests("item/").count < 50)
        await pane.press("G", .pageUp)
        for (columns, rows) in [(20, 5), (1, 1), (200, 50)] {
            await pane.send(.resize(Size(columns: columns, rows: rows)))
        }
        await pane.press(.enter)
        #expect(pane.opened == ["https://example.com/10"])
    }

    @Test func searchIsDebouncedDropsStaleRepliesAndPages() async {
        let pane = await TestPane(stories: 120).start()
        pane.site.state.withLock { $0.delay = { $0.contains("query=Story%201") ? 5 : 0 } }
        await pane.type("/Story 1")
        await pane.wait(0.3)
        await pane.press(.control("w"), .backspace)
        await pane.wait(10)
        #expect(pane.site.requests("query=").count == 2)
        #expect(pane.screen.contains("50+ results"))
        await pane.press(.enter, "G", "G", "G")
        #expect(pane.screen.contains("120 results"))
        #expect(pane.screen.contains("Story 1  "))
        await pane.press(.tab, "t")
        #expect(pane.site.requests("search_by_date").last?.url.contains("created_at_i%3E") == true)
        await pane.press("/", .paste("日本\n"), .enter)
        #expect(pane.screen.contains("No results for “Story日本”"))
        pane.site.fail("query=")
        await pane.press(.tab)
        #expect(pane.screen.contains("Search is not answering: HTTP 500"))
    }

    @Test func anUnsavedStoryStaysToBeSavedAgain() async {
        let pane = await TestPane(tabs: [.news, .saved]).start()
        await pane.press("s", .right, "s")
        #expect(pane.ids(.saved).isEmpty)
        #expect(pane.screen.contains("Story 3"))
        await pane.press("s")
        #expect(pane.ids(.saved) == [3])
    }

    @Test func agesTickAndAreNeverNegative() {
        let now = Int(ManualClock.startTime)
        let ages = [-90, 42, 59, 60, 3599, 3 * 3600, 2 * 86_400, 800 * 86_400].map {
            TimeFormatter.utc().age(of: now - $0).text
        }
        #expect(ages == ["0s ago", "42s ago", "59s ago", "1m ago", "59m ago", "3h ago", "2d ago", "2y ago"])
        #expect(TimeFormatter.utc().age(of: now - 70).expiry == ManualClock.start.instant + 50)
    }
}
