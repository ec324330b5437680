import NewsbellApp
import NewsbellModel
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import TestSupport

struct LiveSettingsTests {
    @Test func flagsWinOverTheFileAndThePromptOverBoth() throws {
        var settings = try LiveSettings(
            table: .installed, text: SettingsText("interval = 5"),
            invocation: Invocation(["--interval", "7"], table: .installed))
        _ = try settings.reload(SettingsText("interval = 6"))
        #expect(settings.draft.configuration.feeds.interval == 7)
        try settings.make([SettingChange(name: "interval", value: "8")])
        _ = try settings.reload(SettingsText("interval = 9"))
        #expect(settings.draft.configuration.feeds.interval == 8)
    }

    @Test func aLaterEditOfTheFileReplacesWhatThePromptSet() throws {
        var settings = try LiveSettings(table: .installed)
        let written = [SettingChange(name: "alert", value: "rust", kind: .add)]
        try settings.make(written + [SettingChange(name: "alert", value: "unwritten", kind: .add)])
        settings.noteWritten(written)
        _ = try settings.reload(SettingsText("alert = zig"))
        #expect(settings.draft.configuration.feeds.alerts == rules("zig", "unwritten"))
    }

    @Test(arguments: [
        ("on-alert", "echo a #b"), ("on-alert", #""my program" "$NEWSBELL_LINK""#), ("browser", "'a b' %s"),
        ("alert", "c# \"issue #1\""), ("alert", "\"two words\""), ("tabs", "top, \"search:a, b\""),
    ])
    func whatIsWrittenReadsBackTheSame(name: String, value: String) throws {
        var text = SettingsText("# mine\n")
        try text.make([SettingChange(name: name, value: value)], table: .installed)
        let settings = try LiveSettings(table: .installed, text: text)
        #expect(settings.values(of: try #require(settings.table.setting(named: name))) == [value])
        #expect(text.text.hasPrefix("# mine\n"))
    }

    @Test func aKeptTabJoinsThoseThatTheFileHasByThen() throws {
        var change = SettingChange(name: "tabs", value: "news, ask")
        change.toggledTab = .ask
        var text = SettingsText("tabs = news, best\n")
        try text.make([change], table: .installed)
        #expect(text.text == "tabs = news, best, ask\n")
    }

    @Test func theLatestChangeOfAValueWins() throws {
        var settings = try LiveSettings(table: .installed, text: SettingsText("alert = a\nalert = b\nmute = c"))
        let changes: [(String, String, SettingChange.Kind)] = [
            ("alert", "a", .remove), ("alert", "d", .add), ("alert", "a", .add), ("alert", "d", .remove),
            ("mute", "e", .add), ("mute", "", .unset), ("mute", "f", .add),
        ]
        try settings.make(changes.map { SettingChange(name: $0, value: $1, kind: $2) })
        #expect(settings.draft.configuration.feeds.alerts == rules("b", "a"))
        #expect(settings.draft.configuration.feeds.mutes == rules("f"))
    }

    /// Quadratic work on this many changes would take minutes.
    @Test(.timeLimit(.minutes(1))) func thousandsOfChangesAreAppliedTwiceOver() throws {
        let changes = (0..<10_000).map {
            SettingChange(name: "subscribe", value: "https://a.example/\($0)", kind: .add)
        }
        var settings = try LiveSettings(table: .installed)
        var text = SettingsText("")
        for _ in 0..<2 {
            try settings.make(changes)
            try text.make(changes, table: .installed)
            settings.noteWritten(changes)
            _ = try settings.reload(text)
        }
        #expect(settings.values(of: try #require(settings.table.setting(named: "subscribe"))) == changes.map(\.value))
        #expect(settings.valuesInFile(of: "subscribe").count == changes.count)
    }

    @Test func aColourWinsOverTheThemeWhicheverComesFirst() throws {
        let text = SettingsText("color = title bright-red on 17 bold\ntheme = mono")
        let styles = try LiveSettings(table: .installed, text: text).draft.configuration.theme.styles
        #expect(styles[Role("title")] == Style(.bold, foreground: .indexed(9), background: .indexed(17)))
        #expect(styles[Role("accent")] == Style())
    }

    @Test func aValueThatIsTakenBackLeavesItsComment() throws {
        var text = SettingsText("alert = rust  # for work\r\nalert = zig\r\nbell = off\r\n")
        try text.make([SettingChange(name: "alert", value: "", kind: .unset)], table: .installed)
        #expect(text.text == "# for work\r\nbell = off\r\n")
    }
}
