import NewsbellProviderKit
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct OpeningItemTests {
    /// The first comment of its discussion holds the address, and the site knows comment 12 of that discussion.
    func picking(_ address: String) async -> ScreenFixture {
        let linking = Sample.row(9, "<a href=\"\(address)\">there</a>")
        let discussion = Sample.discussion([linking] + Sample.discussion.rows)
        let fixture = await ScreenFixture(["c", "j", "l"], discussion: discussion)
        fixture.site.put(1, ["type": "story"])
        fixture.site.put(11, ["type": "comment", "parent": 1])
        fixture.site.put(12, ["type": "comment", "parent": 11])
        return fixture
    }

    @Test(arguments: ["https://news.ycombinator.com/item?id=12", "http://news.ycombinator.com/item?id=1#12"])
    func aLinkToACommentOpensInPlaceAndBackReturns(address: String) async {
        let fixture = await picking(address)
        await fixture.press(.enter, "O")
        #expect(fixture.effects.last == .open("https://news.ycombinator.com/item?id=12"))
        await fixture.press("q", "O")
        #expect(fixture.effects.last == .open("https://news.ycombinator.com/item?id=9"))
    }

    @Test(
        arguments: [
            ("https://news.ycombinator.com/item?id=12", "O"), ("https://example.com/item?id=12", .enter),
            ("https://news.ycombinator.com/user?id=12", .enter),
        ] as [(String, Key)])
    func anyOtherLinkGoesToTheBrowser(address: String, key: Key) async {
        let fixture = await picking(address)
        await fixture.press(key)
        #expect(fixture.effects.last == .open(address))
    }

    @Test func anUnknownItemIsNamedAndCanBeTriedAgain() async {
        let fixture = await ScreenFixture()
        await fixture.send(.openItem(PostReference(.item(77))))
        #expect(fixture.screen.contains("Hacker News has no item 77"))
        fixture.site.put(1, ["type": "story"])
        fixture.site.put(77, ["type": "comment", "parent": 1])
        await fixture.press("r")
        #expect(fixture.screen.contains("First. See"))
    }

    @Test func aRingOfParentsEndsTheLookup() async {
        let fixture = await ScreenFixture()
        fixture.site.put(70, ["type": "comment", "parent": 71])
        fixture.site.put(71, ["type": "comment", "parent": 70])
        await fixture.send(.openItem(PostReference(.item(70))))
        #expect(fixture.screen.contains(/lead\s+to\s+no\s+story/))
    }
}
