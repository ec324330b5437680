import NewsbellArticles
import NewsbellEngine
import NewsbellModel
import NewsbellPlatform
import NewsbellScreens
import NewsbellWidgets
import Testing

@testable import TestSupport

struct ArticleScreenTests {
    func topLine(of fixture: ScreenFixture) -> String {
        fixture.reader.frame.lines[1].text.trimmed
    }

    @Test func whatIsKnownShowsBeforeThePageAndNothingIsMarked() async {
        let fixture = await ScreenFixture([" ", " "], page: nil)
        #expect(fixture.screen.contains("A linker in four hundred lines"))
        #expect(fixture.screen.contains("Loading the page…"))
        #expect(!fixture.effects.contains(.feed(.mark(.read, Sample.stories[0]))))
    }

    @Test func aPageThatComesMarksTheStoryRead() async {
        let fixture = await ScreenFixture([" "])
        #expect(fixture.effects.contains(.feed(.mark(.read, Sample.stories[0]))))
        #expect(fixture.pageRequests.current == [PageLink("https://www.example.com/0", from: .story(.item(1)))])
    }

    @Test func aFailureIsOneLineAndTheStorysKeysStillWork() async {
        let fixture = await ScreenFixture([" "], page: ArticleState(failure: .paywall))
        #expect(fixture.screen.contains("The article is behind a paywall; Enter opens it, and A looks for an archived"))
        await fixture.press("o", "c")
        #expect(fixture.effects.contains(.open("https://www.example.com/0", reading: Sample.stories[0])))
        #expect(fixture.screen.contains("fernwire"))
    }

    @Test func spacePagesAndAtTheEndGoesBack() async {
        let fixture = await ScreenFixture([" ", "G"], rows: 12)
        #expect(fixture.screen.contains("100%"))
        await fixture.press(" ")
        #expect(fixture.screen.contains("q quit"))
    }

    @Test func bracketsGoByHeading() async {
        let fixture = await ScreenFixture([" ", "]"], rows: 8)
        #expect(topLine(of: fixture).hasPrefix("Finding the fault"))
        await fixture.press("]")
        #expect(topLine(of: fixture).hasPrefix("What changed"))
        await fixture.press("[")
        #expect(topLine(of: fixture).hasPrefix("Finding the fault"))
    }

    @Test func thePlaceIsStoredAndRestored() async {
        let fixture = await ScreenFixture([" ", "]", "q"], rows: 8)
        let place = ArticlePlace(block: 2, linesPassed: 0)
        #expect(fixture.effects.contains(.store(.articlePlace(url: "https://www.example.com/0", place))))

        #expect(topLine(of: await ScreenFixture([" "], rows: 8, place: place)).hasPrefix("Finding the fault"))
    }

    @Test func findingCountsAndGoesRound() async {
        let fixture = await ScreenFixture([" ", "/", "N", "o", "o", "n", .enter], rows: 8)
        #expect(fixture.screen.contains("1 of 3"))
        await fixture.press("N")
        #expect(fixture.screen.contains("3 of 3"))
        #expect(fixture.screen.contains("The view at noon"))
    }

    @Test func aLinkIsPickedByItsNumberAndReadInPlace() async {
        let fixture = await ScreenFixture([" "], rows: 50)
        #expect(fixture.screen.contains("lab book[2]"))
        await fixture.press("l", "2", " ")
        #expect(
            fixture.pageRequests.current.last
                == PageLink("https://tides.example/book", from: .page("https://tides.example/clock")))
    }

    @Test func picturesAreFetchedOnlyOnRequest() async {
        let fixture = await ScreenFixture([" "], rows: 50)
        #expect(fixture.pictureSizes.current.isEmpty)
        await fixture.press("i")
        #expect(fixture.screen.contains("▀▀▀▀"))
        await fixture.press("i")
        #expect(fixture.screen.contains("▣ Hills"))
    }

    @Test func theDiscussionLeadsToTheArticleAndBack() async {
        let fixture = await ScreenFixture(["c", "a"])
        #expect(fixture.screen.contains("Finding the fault"))
        await fixture.press("q")
        #expect(fixture.screen.contains("fernwire"))
    }

    @Test func theSidePaneFetchesAPageOnlyInArticleMode() async {
        let fixture = await ScreenFixture(["4"], columns: 160)
        await fixture.wait(1)
        #expect(fixture.pageRequests.current.isEmpty)
        await fixture.press("v")
        await fixture.wait(1)
        #expect(fixture.screen.contains("Finding the fault"))
        #expect(!fixture.effects.contains(.feed(.mark(.read, Sample.article))))
    }
}
