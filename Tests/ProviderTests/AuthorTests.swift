import NewsbellHackerNewsFeeds
import NewsbellModel
import NewsbellSettings
import Testing

@testable import TestSupport

struct AuthorTests {
    @Test func aCardShowsThePersonAndCanBeKeptAsALiveTab() async {
        let pane = TestPane()
        pane.site.reply(to: 1, "A remark")
        await pane.start().press("@")
        #expect(pane.screen.contains(/321 karma · joined 2014-05-13, \d+y ago · 4 items\n I mend clocks\./))
        #expect(pane.screen.contains(/Story 1\n.*A remark/))

        await pane.press("+", "q")
        pane.site.reply(to: 2, "Another")
        await pane.wait(130)
        #expect(pane.screen.hasPrefix(" newsbell   news   top   user:poster 1\n"))
    }

    @Test func aNameThatCannotBeIsNeverSent() async {
        let pane = await TestPane(tabs: [.named("user:../maxitem")]).start()
        #expect(pane.screen.contains("no user"))
        #expect(pane.site.requests("maxitem").isEmpty)
    }

    @Test func theUsersOwnCommentsStandOut() async {
        let fixture = await ScreenFixture(["c"])
        await fixture.saveSettings("user = oxbow")
        #expect(fixture.screen.contains("oxbow [you]"))
    }

    @Test func aMutedAuthorsCommentsAreFoldedUntilOpened() async {
        let fixture = await ScreenFixture(["c"])
        await fixture.saveSettings("mute = by:fernwire")
        #expect(!fixture.screen.contains("First. See"))
        await fixture.press(.down, .enter)
        #expect(fixture.screen.contains("First. See"))
        #expect(fixture.screen.contains("fernwire · muted"))
    }
}
