import NewsbellModel
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import NewsbellScreens
@testable import TestSupport

struct PromptTests {
    @Test func aSettingHoldsAtOnceAndIsWritten() async {
        let fixture = await ScreenFixture()
        await fixture.command("alert rust score>50")
        #expect(fixture.reader.configuration.feeds.alerts == rules("rust score>50"))
        await fixture.command("unset alert rust score>50")
        #expect(fixture.reader.configuration.feeds.alerts == [])
        #expect(fixture.savedChanges.map(\.kind) == [.add, .remove])
    }

    @Test(arguments: [
        ("bell loud", "expected one of all, alerts, off"), ("alrt x", "did you mean alert?"),
        ("bind e opn", "did you mean open?"), ("bind ctrl-c open", "belongs to the terminal"),
        ("color titel red", "did you mean title?"), ("color title 256", "expected a colour"),
        ("newsapi-key abc", "is a secret"), ("unset mute", "mute is not set"), ("open tpo", "tpo"),
        ("overview", "does nothing on this screen"),
    ])
    func aMistakeIsExplainedAndItsTextKept(line: String, explanation: String) async {
        let fixture = await ScreenFixture(columns: 200)
        await fixture.command(line)
        #expect(fixture.screen.contains(explanation))
        #expect(fixture.screen.hasSuffix(":" + line))
        #expect(fixture.savedChanges == [])
    }

    @Test(arguments: [
        ("den", "density"), ("theme v", "theme vivid"), ("open be", "open best"), ("tabs top,jo", "tabs top,jobs"),
        ("bind e toggle-r", "bind e toggle-read"), ("mark-a", "mark-all-read"), ("web-i", "web-interval"),
    ])
    func tabCompletes(start: String, whole: String) async {
        let fixture = await ScreenFixture()
        await fixture.type(":" + start)
        await fixture.press(.tab)
        #expect(fixture.screen.hasSuffix(":" + whole))
    }

    @Test func earlierLinesAreRecalledAndTheTypedOneIsKept() async {
        let fixture = await ScreenFixture()
        await fixture.command("bell off")
        await fixture.command("density compact")
        await fixture.press(":", "a", .up, .up)
        #expect(fixture.screen.hasSuffix(":bell off"))
        await fixture.press(.down, .down)
        #expect(fixture.screen.hasSuffix(":a"))
    }

    @Test func anActionsNameDoesWhatItsKeyDoes() async {
        let fixture = await ScreenFixture()
        await fixture.command("copy")
        #expect(fixture.effects.last == .copy("https://www.example.com/0"))
    }

    @Test func theShortCutsFillThePromptIn() async {
        #expect(await ScreenFixture(["M"]).screen.hasSuffix(":mute site:example.com"))
        #expect(await ScreenFixture(["A"]).screen.hasSuffix(":alert"))
    }

    @Test func anOpenedFeedIsWrittenOnlyOnceItIsKept() async {
        let fixture = await ScreenFixture()
        await fixture.command("open search:tides, moon")
        #expect(fixture.savedChanges == [])
        await fixture.press("+", "2", "-")
        let expected = [
            #"news, top, saved, digest, "search:tides, moon""#, #"news, saved, digest, "search:tides, moon""#,
        ]
        #expect(fixture.savedChanges.map(\.value) == expected)
    }

    @Test func aMistakeInTheFileKeepsTheLastGoodSettings() async {
        let fixture = await ScreenFixture(columns: 150)
        await fixture.saveSettings("density = compact")
        await fixture.saveSettings("density = roomy\nbell = loud")
        #expect(fixture.reader.configuration.density == .compact)
        #expect(fixture.screen.contains(":3: bell: expected"))
    }

    @Test func aBindingThatLeavesNoWayOutIsExplained() async {
        let fixture = await ScreenFixture(columns: 150)
        await fixture.saveSettings("bind = q none")
        #expect(fixture.screen.contains("no key is left to leave the list"))
        await fixture.press("q")
        #expect(!fixture.effects.contains(.quit))
    }

    @Test func aSettingWhoseTabIsNotAmongTheChosenOnesSaysSo() async {
        let fixture = await ScreenFixture()
        await fixture.command("tabs news, top")
        await fixture.command("user oxbow")
        #expect(fixture.screen.contains("To see replies, add it to tabs"))
    }
}
