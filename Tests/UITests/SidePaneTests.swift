import NewsbellEngine
import NewsbellPlatform
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct SidePaneTests {
    /// A wide window, after the first story's discussion has loaded beside the list.
    func rested() async -> ScreenFixture {
        let fixture = await ScreenFixture(columns: 161, rows: 120)
        await fixture.wait(1)
        return fixture
    }

    @Test(
        arguments: [
            (.auto, 159, false), (.auto, 160, true), (.on, 80, true), (.on, 79, false), (.off, 200, false),
        ] as [(SplitMode, Int, Bool)])
    func theSettingAndTheWidthDecide(split: SplitMode, columns: Int, isSplit: Bool) async {
        let fixture = await ScreenFixture(columns: columns)
        await fixture.saveSettings("split = \(split.rawValue)")
        #expect(fixture.screen.contains("┼") == isSplit)
    }

    @Test func aKeyGoesThroughCommentsArticleAndOff() async {
        let fixture = await ScreenFixture(["v"], columns: 100)
        await fixture.wait(1)
        #expect(fixture.screen.contains(/│ +First\. See/))
        await fixture.press("v")
        #expect(fixture.screen.contains("│ example.com"))
        await fixture.press("v")
        #expect(!fixture.screen.contains("┼"))
        #expect(await ScreenFixture(["v"], columns: 60).screen.contains("needs 80 columns"))
    }

    @Test func rowsThatArePassedLoadNothing() async {
        let fixture = await rested()
        for key in [Key.down, .down, .up] {
            await fixture.press(key)
            await fixture.wait(0.125)
            #expect(fixture.reader.loads.isEmpty)
        }
        #expect(fixture.screen.contains("│ " + Sample.stories[1].title.prefix(20)))
        #expect(fixture.reader.nextDeadline == fixture.clock.now.instant + 0.125)
        await fixture.wait(0.25)
        #expect(fixture.reader.loads.count == 1)
    }

    @Test func lookingMarksNothingAndClearsNothing() async {
        let fixture = await rested()
        #expect(fixture.screen.contains("The last word"))
        #expect(fixture.screen.contains("2 new"))
        await fixture.press(.down)
        for effect in fixture.effects + fixture.reader.finish() {
            switch effect {
            case .feed(.attend(let attention)): #expect(attention.openDiscussions.isEmpty)
            case .feed(.mark), .store(.discussionPlace): Issue.record("\(effect)")
            default: break
            }
        }
    }

    @Test func commentsMovesInWithoutLoadingAgainAndBackMovesOut() async {
        let fixture = await rested()
        let loads = fixture.reader.loads.map(LoadID.init)
        await fixture.press("c", "j", "O")
        #expect(fixture.effects.contains(.feed(.mark(.read, Sample.stories[0]))))
        #expect(fixture.effects.last == .open("https://news.ycombinator.com/item?id=10"))
        #expect(!fixture.screen.contains("2 new"))

        await fixture.press("q")
        #expect(fixture.effects.contains { if case .store(.discussionPlace) = $0 { true } else { false } })
        #expect(fixture.reader.loads.map(LoadID.init) == loads)
        await fixture.press("q")
        #expect(fixture.effects.last == .quit)
    }

    @Test func theListAndTheDiscussionAreLiveSideBySide() async {
        let fixture = await rested()
        await fixture.press("c")
        var snapshot = Sample.snapshot
        snapshot.stories[Sample.stories[1].id]?.title = "On the left"
        await fixture.send(.snapshot(snapshot))
        await fixture.deliver(Sample.discussion([Sample.row(31, "On the right")]))
        #expect(fixture.screen.contains(/On the left.*│/))
        #expect(fixture.screen.contains(/│ +On the right/))
    }

    @Test func theOtherPageOpensThereTooUntilItIsLeft() async {
        let fixture = await rested()
        await fixture.press(" ")
        #expect(fixture.screen.contains("│ example.com"))
        await fixture.press("q")
        await fixture.wait(1)
        #expect(fixture.screen.contains("The last word"))
    }

    @Test func aPaneThatIsBeingReadTakesAWindowThatHasShrunk() async {
        let fixture = await rested()
        await fixture.press("c")
        await fixture.send(.resize(Size(columns: 70, rows: 24)))
        #expect(fixture.screen.hasPrefix(" " + Sample.stories[0].title))
        await fixture.press("q")
        #expect(fixture.screen.hasPrefix(" newsbell"))
        #expect(fixture.reader.loads.isEmpty)
    }

    @Test func aScreenOverTheListHasTheWholeWindow() async {
        let fixture = await rested()
        await fixture.press("?")
        #expect(!fixture.screen.contains("┼"))
        #expect(fixture.reader.loads.isEmpty)
    }
}
