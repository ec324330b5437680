import Feeds
import Foundation
import Settings
import Testing

struct SettingsTests {
    func read(_ text: String) throws(UsageError) -> Settings {
        var settings = Settings()
        try SettingsText(text).apply(to: &settings, path: "config")
        return settings
    }

    @Test func filesAreReadAsMeant() throws {
        let settings = try read(
            "\u{FEFF}Interval=5\r\n\tnotify\t=\tyes # why not\r\nbell: \"Alerts\"\nbrowser = open https://e.example/#/%s\n"
                + "alert = C#\nalert = \"new york\"\nmute = \"site:e.example\"\ntabs = new top, search:two words,\nnewsapi_budget = 20"
        )
        #expect(settings.interval == 5)
        #expect(settings.notifies)
        #expect(settings.bell == .alerts)
        #expect(settings.newsAPIBudget == 20)
        #expect(settings.browser == "open https://e.example/#/%s")
        #expect(try settings.alerts == [Rule("c#"), Rule("\"new york\"")])
        #expect(try settings.mutes == [Rule("site:e.example")])
        #expect(settings.allTabs == [.news, .top, .search("two words")])
    }

    @Test func aQuotedPhraseKeepsItsColon() throws {
        #expect(try read("mute = \"Show HN: AI\"").mutes == [Rule("\"show hn: ai\"")])
    }

    @Test func everyMistakeIsNamedByItsLine() {
        let message = """
            config:2: unknown setting "intervall"; did you mean interval?
            config:3: bell: expected one of all, alerts, off, not "loud"
            config:4: expected name = value
            """
        #expect(throws: UsageError(message)) { try read("# fine\nintervall = 3\nbell = loud\n0123secret") }
    }

    @Test func theSampleFileHoldsTheDefaults() throws {
        #expect(try read(Usage.sampleSettings) == Settings())
        let stated = try read(
            Setting.all.compactMap { setting in setting.defaultValue.map { "\(setting.name) = \($0)\n" } }.joined())
        var expected = Settings()
        (expected.feed, expected.tabs) = (expected.firstFeed, expected.allTabs)
        #expect(stated == expected)
    }

    @Test func flagsWin() throws {
        var settings = try read("interval = 5\nbell = off\nalert = old")
        try Invocation(["list", "search:a", "b", "--interval=10", "--alert", "x", "--alert", "y"]).apply(to: &settings)
        #expect(settings.interval == 10)
        #expect(settings.bell == .off)
        #expect(settings.alerts.count == 2)
        #expect(settings.feed == .search("a b"))
    }

    @Test(arguments: [
        (["--intervl", "3"], "did you mean --interval"), (["--interval", "0"], "--interval"),
        (["--feed"], "--feed needs"),
        (["--json=1"], "--json takes no"), (["lst"], "did you mean list"), (["comments", "x"], "neither"),
        (["--newsapi-key=abc"], "process list"), (["list", "--limit", "-1"], "--limit"),
    ])
    func aBadArgumentNamesItself(arguments: [String], part: String) {
        #expect(#expect(throws: UsageError.self) { try Invocation(arguments) }?.message.contains(part) == true)
    }

    @Test func savingPreferencesKeepsTheRestOfTheFileItsLinkAndItsMode() throws {
        let folder = Scratch()
        chmod(try folder.write("real", "# mine\r\nCountry = gb  # home\r\nalert = swift"), 0o600)
        symlink(folder["real"], folder["config"])
        var chosen = NewsPreferences()
        (chosen.country, chosen.recency) = ("fr", .today)
        try SettingsFile(path: folder["config"], isRequired: false).save(chosen, previous: NewsPreferences())
        #expect(folder.read("real") == "# mine\r\nCountry = fr  # home\r\nalert = swift\r\nrecency = today\r\n")
        #expect(try FileManager.default.attributesOfItem(atPath: folder["real"])[.posixPermissions] as? Int == 0o600)
    }

    @Test(arguments: SeededRandom.seeds) func randomInputIsReadOrRefusedInWords(seed: Int) {
        var random = SeededRandom(seed)
        let pieces = Setting.all.map { "\n\($0.name) = " } + ["site:", "by:", "score>", "search:", "on", "3"]
        let words = Usage.flags.map { "--" + $0.name } + Command.named.map(\.rawValue) + ["--", "-"]
        for _ in 0..<300 {
            do {
                _ = (try? Rule(random.text(pieces)))?.matches(Story(id: .item(1), title: random.text(pieces)))
                #expect(try read(random.text(pieces, upTo: 6)).interval >= 1)
            } catch {
                #expect(error.message.hasPrefix("config:"))
            }
            do {
                #expect(
                    try Invocation(
                        (0..<3).map { _ in random.pick([random.pick(words), random.text(pieces, upTo: 2)]) }
                    ).limit > 0)
            } catch {
                #expect(!error.message.isEmpty)
            }
        }
    }
}
