import NewsbellModel
import NewsbellScreens
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import TestSupport

struct NewsAPIScreensTests {
    @Test(arguments: [Key.enter, "q"]) func preferencesThatChangedAreSaved(key: Key) async {
        let changes = await ScreenFixture(["P", "G", .right, key]).savedChanges
        #expect(changes == [SettingChange(name: "recency", value: "month")])
    }

    @Test func escapeCancelsThePreferences() async {
        let fixture = await ScreenFixture(["P", "G", .right])
        let before = fixture.reader.configuration
        await fixture.press(.escape, "P")
        #expect(fixture.reader.configuration == before)
        #expect(!fixture.effects.contains { if case .saveSettings = $0 { true } else { false } })
        #expect(fixture.screen.contains("‹ week ›"))
    }

    @Test func pickingCategoriesReusesOneTab() async {
        let pane = await TestPane(tabs: [.news, .headlines(nil)]).start()
        await pane.press("C", .down, .enter, .left, "C", .up, .enter)
        #expect(pane.screen.hasPrefix(" newsbell   news   headlines:entertainment\n"))
    }
}
