import NewsbellEngine
import NewsbellModel
import NewsbellText
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct ReaderTests {
    @Test func aScreensLoadsEndWithIt() async {
        let fixture = await ScreenFixture(["c", "?"])
        #expect(fixture.reader.loads.count == 1)
        await fixture.press("q", "q")
        #expect(fixture.reader.loads.isEmpty)
    }

    @Test func whenAKeyIsBoundAnewTheFooterTheHelpAndEveryMessageFollow() async {
        let fixture = await ScreenFixture(["3"])
        await fixture.saveSettings("bind = e open\nbind = k save")
        #expect(fixture.screen.contains("On any story, k saves it"))
        await fixture.send(.resize(Size(columns: 80, rows: 60)))
        await fixture.press("?")
        #expect(fixture.screen.contains(/k s +Save or unsave/))
        #expect(fixture.screen.contains(/↑ +Up/))
        await fixture.press("q", "1")
        #expect(fixture.screen.contains("e open"))
        await fixture.press("e")
        #expect(fixture.effects.last == .open("https://www.example.com/0", reading: Sample.stories[0]))
    }

    @Test func aRowThatIsACommentShowsItsTextAndOpensAtItsPlace() async {
        var comment = Story(id: .item(14), title: "A linker in four hundred lines")
        comment.discussion = DiscussionLink(id: .item(1), comment: 14, url: "https://example.com/14")
        comment.text = Markup(html: "The last <i>word</i>.")
        var snapshot = Sample.snapshot
        snapshot.stories[comment.id] = comment
        snapshot.feeds[.news]?.rows = [FeedRow(id: comment.id, rank: 1)]
        let fixture = await ScreenFixture()
        await fixture.send(.snapshot(snapshot))
        #expect(fixture.screen.contains(/four hundred lines\n▌ +The last word\./))
        await fixture.press(.enter, "O")
        #expect(fixture.effects.last == .open("https://news.ycombinator.com/item?id=14"))
    }

    @Test func commentsAreFetchedAheadOnlyOnceTheCursorRestsAfterAKey() async {
        let pane = TestPane()
        pane.site.reply(to: 2, "A comment")
        pane.site.reply(to: 3, "Another")
        await pane.start().wait(5)
        #expect(pane.reader.loads.isEmpty)
        await pane.press(.down)
        #expect(pane.reader.loads.isEmpty)
        await pane.wait(0.5)
        #expect(pane.reader.loads.count == 1)
    }

    @Test(arguments: [40, 60, 80, 170]) func theFooterTeachesTheArrowsAndEnterAtEveryWidth(columns: Int) async {
        let fixture = await ScreenFixture(columns: columns)
        #expect(fixture.screen.contains(/←→ feeds .*Enter open .*\? help$/))
        await fixture.press("3")
        #expect(!fixture.screen.contains("Space read"))
    }

    @Test func resizingReplacesThePicturesLoad() async {
        let fixture = await ScreenFixture(["4", " "])
        for columns in [70, 60] { await fixture.send(.resize(Size(columns: columns, rows: 24))) }
        #expect(fixture.pictureSizes.current.map(\.columns) == [78, 68, 58])
        #expect(fixture.reader.loads.count == 1)
    }
}
