import NewsbellHTTP
import NewsbellModel
import NewsbellProviderKit
import NewsbellText
import Testing

@testable import TestSupport

struct AllDiscussionsTests {
    static let link = "https://www.example.com/0"

    func fixture() async -> (ScreenFixture, FakeLobsters) {
        let fixture = await ScreenFixture()
        let lobsters = FakeLobsters(fixture.site, clock: fixture.clock)
        fixture.site.post("An earlier try", ["url": "http://example.com/0/?utm_source=rss", "descendants": 400])
        fixture.site.post("Another page", ["url": "https://example.com/0/about", "descendants": 90])
        lobsters.reply("aa", on: lobsters.post("The same link", url: Self.link), "<p>Yes</p>")
        lobsters.post("Not this link", url: "https://example.com/")
        return (fixture, lobsters)
    }

    @Test func allSitesAreListedBestFirstAndEnterOpensOne() async throws {
        let (fixture, _) = await fixture()
        await fixture.press("D")
        let rows = fixture.screen.split(separator: "\n").filter { $0.contains("comment") }
        #expect(rows.count == 3 && rows[0].contains("An earlier try") && rows[1].contains("Lobsters"))

        await fixture.press("j", "y", .enter)
        #expect(fixture.effects.contains(.copy("https://lobste.rs/s/s0")))
        #expect(fixture.screen.hasPrefix(" The same link"))
    }

    @Test func aSiteThatFailsIsNamedAndTheOthersShow() async {
        let (fixture, _) = await fixture()
        fixture.site.fail("lobste", status: 503)
        await fixture.press("D")
        #expect(fixture.screen.contains("An earlier try") && fixture.screen.contains("Lobsters: HTTP 503"))
    }

    @Test func theLinkGoesWithoutSecretsAndTracking() async {
        let (fixture, lobsters) = await fixture()
        let directory = TestServices(fixture.site, clock: fixture.clock).directory
        var story = Story(id: .article("a"), title: "A")
        story.url = "https://ada:pw@example.com/a?id=4&token=hush&utm_source=mail#top"
        story.commentsURL = "https://example.com/a#comments"

        _ = await directory.discussion(ofLink: story.url ?? "")
        #expect(lobsters.times.isEmpty)
        #expect(await directory.discussions(of: story).found.map(\.url) == ["https://example.com/a#comments"])
        #expect(
            fixture.site.requests("lobste").map(\.url.percentDecoded) == [
                "https://lobste.rs/stories/url/all?url=https://example.com/a?id=4"
            ])
        #expect(!fixture.site.requests().contains { $0.url.contains("hush") || $0.url.contains("pw") })
    }
}
