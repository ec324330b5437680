import Foundation
import NewsbellApp
import NewsbellModel
import NewsbellNewsAPI
import NewsbellPlatform
import NewsbellProviderKit
import NewsbellSettings
import Testing

@testable import TestSupport

struct SettingsTests {
    let table = SettingsTable.installed
    let defaults = SettingsTable.installed.defaults
    var usage: Usage { Usage(table: table) }

    func draft(_ text: String) throws(UsageError) -> ConfigurationDraft {
        var draft = ConfigurationDraft(defaults: defaults, catalog: .installed)
        try SettingsText(text).apply(to: &draft, table: table, path: "config")
        return draft
    }

    func read(_ text: String) throws(UsageError) -> Configuration { try draft(text).configuration }

    @Test func filesAreReadAsMeant() throws {
        let settings = try read(
            "\u{FEFF}Interval=5\r\n\tnotify\t=\tyes # why not\r\nbell: \"Alerts\"\nbrowser = open https://e.example/#/%s\n"
                + "alert = C#\nalert = \"new york\"\nmute = \"site:e.example\"\ntabs = new top, search:two words,\nnewsapi_budget = 20"
        )
        #expect(settings.feeds.interval == 5)
        #expect(settings.notifies)
        #expect(settings.feeds.bell == .alerts)
        #expect(settings.feeds.options[.newsAPIBudget] == "20")
        #expect(settings.browser == "open https://e.example/#/%s")
        #expect(try settings.feeds.alerts == [Rule("c#"), Rule("\"new york\"")])
        #expect(try settings.feeds.mutes == [Rule("site:e.example")])
        #expect(settings.feeds.tabs == [.news, .top, .search("two words")])
    }

    @Test func aQuotedPhraseKeepsItsColon() throws {
        #expect(try read("mute = \"Show HN: AI\"").feeds.mutes == [Rule("\"show hn: ai\"")])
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
        #expect(try read(usage.sampleSettings) == defaults)
        let stated = try read(
            table.all.compactMap { setting in setting.defaultValue.map { "\(setting.name) = \($0)\n" } }.joined())
        #expect(stated == defaults)
    }

    @Test func flagsWin() throws {
        var draft = try draft("interval = 5\nbell = off\nalert = old")
        try Invocation(["list", "search:a", "b", "--interval=10", "--alert", "x", "--alert", "y"], table: table).apply(
            to: &draft)
        let settings = draft.configuration
        #expect(settings.feeds.interval == 10)
        #expect(settings.feeds.bell == .off)
        #expect(settings.feeds.alerts.count == 2)
        #expect(settings.firstFeed == .search("a b"))
    }

    @Test(arguments: [
        (["--intervl", "3"], "did you mean --interval"), (["--interval", "0"], "--interval"),
        (["--feed"], "--feed needs"),
        (["list", "tpo"], "did you mean top?"), (["list", "serach:rust"], "did you mean search:rust?"),
        (["list", "zebra"], "expected a feed"),
        (["--json=1"], "--json takes no"), (["lst"], "did you mean list"), (["comments", "x"], "neither"),
        (["comments", "https://example.com/"], "neither"), (["read", "example.com"], "http://"), (["0"], "neither"),
        (["search", "x"], "did you mean list search:x?"), (["top"], "did you mean --feed top?"),
        (["--zigzag"], "--zigzag; see newsbell --help"), (["frobnicate"], "see newsbell --help"),
        (["--newsapi-key=abc"], "process list"), (["list", "--limit", "-1"], "--limit"),
    ])
    func aBadArgumentNamesItself(arguments: [String], part: String) {
        #expect(
            #expect(throws: UsageError.self) { try Invocation(arguments, table: table) }?.message.contains(part) == true
        )
    }

    @Test(arguments: [
        ("forget --feed top", "--feed does not apply to forget; it is for list, watch, mark --feed, download, status"),
        ("--limit 5 forget", "--limit does not apply to forget; it is for list, download"),
        ("list --before 2026-03-05", "--before does not apply to list; it is for mark --feed, forget"),
        ("--before=2026-03-05", "--before does not apply to the reader"), ("watch --limit 1", "--limit does not"),
        ("export --json", "--json does not"), ("download --json", "--json does not"),
        ("mark 1 read --feed top", "usage"), ("watch --unread", "--unread does not"),
        ("comments 1 --limit 5", "--limit does not"),
        ("1 --limit 5", "--limit does not"), ("list top --feed best", "name the feed once"),
    ])
    func aFlagThatWouldDoNothingIsRefused(line: String, start: String) {
        let error = #expect(throws: UsageError.self) { try Invocation(line.components(separatedBy: " "), table: table) }
        #expect(error?.message.hasPrefix(start) == true)
    }

    @Test(arguments: Command.allCases) func aCommandTakesTheFlagsOfItsSynopsisAndOtherSettings(command: Command) throws
    {
        let operands: [Command: [String]] = [
            .read: ["1"], .comments: ["1"], .discussions: ["1"], .mark: ["1", "read"], .markFeed: ["read"],
            .completions: ["zsh"],
            .import: ["file"],
            .subscribe: ["https://a.example"], .unsubscribe: ["https://a.example"],
        ]
        let flags = ["--feed=top", "--limit=1", "--json", "--before=2026-03-05"].filter { flag in
            command.synopsis.contains(flag.prefix { $0 != "=" })
        }
        let words =
            command == .reader ? [] : [String(command.rawValue.prefix { $0 != " " })] + operands[command, default: []]
        let arguments = words + flags + ["--demo", "--config=file", "--interval=5", "--tabs=top"]
        #expect(try Invocation(arguments, table: table).command == command)
    }

    @Test func savingPreferencesKeepsTheRestOfTheFileItsLinkAndItsMode() throws {
        let folder = Scratch()
        chmod(try folder.write("real", "# mine\r\nCountry = gb  # home\r\nalert = swift"), 0o600)
        symlink(folder["real"], folder["config"])
        let changes = [SettingChange(name: "country", value: "fr"), SettingChange(name: "recency", value: "today")]
        try SettingsFile(path: folder["config"], isRequired: false).save(changes, table: table)
        #expect(folder.read("real") == "# mine\r\nCountry = fr  # home\r\nalert = swift\r\nrecency = today\r\n")
        #expect(try FileManager.default.attributesOfItem(atPath: folder["real"])[.posixPermissions] as? Int == 0o600)
    }

    @Test func savingThroughALinkToNothingMakesTheFileAndKeepsTheLink() throws {
        let folder = Scratch()
        symlink("dotfiles/config", folder["config"])
        try SettingsFile(path: folder["config"], isRequired: false).save(
            [SettingChange(name: "country", value: "fr")], table: table)
        #expect(folder.read("dotfiles/config") == "country = fr\n")
        #expect(try FileManager.default.destinationOfSymbolicLink(atPath: folder["config"]) == "dotfiles/config")
    }

    @Test func processesThatSaveAtOnceLoseNoLine() {
        let folder = Scratch()
        let file = SettingsFile(path: folder["config"], isRequired: false)
        DispatchQueue.concurrentPerform(iterations: 8) {
            try? file.save([SettingChange(name: "alert", value: "word\($0)", kind: .add)], table: .installed)
        }
        #expect(folder.read("config").split(separator: "\n").count == 8)
    }

    @Test(arguments: [(String.Encoding.isoLatin1, 2), (.utf16, 1), (.utf16LittleEndian, 1)])
    func aFileThatIsNotUTF8IsRefusedAndNeverRewritten(encoding: String.Encoding, line: Int) throws {
        let folder = Scratch()
        let bytes = try #require("bell = off\nalert = été\n".data(using: encoding))
        try bytes.write(to: URL(filePath: folder["config"]))
        let file = SettingsFile(path: folder["config"], isRequired: true)
        let error = UsageError("\(folder["config"]):\(line): this line is not UTF-8; save the file as UTF-8")
        #expect(throws: error) { try file.read() }
        #expect(throws: error) { try file.save([SettingChange(name: "bell", value: "all")], table: table) }
        #expect(FileManager.default.contents(atPath: folder["config"]) == bytes)
    }

    @Test func aByteOrderMarkAndWindowsLineEndingsAreAccepted() throws {
        let folder = Scratch()
        try folder.write("config", "\u{FEFF}alert = été\r\n")
        var draft = try draft("")
        try SettingsFile(path: folder["config"], isRequired: true).read().apply(
            to: &draft, table: table, path: "config")
        #expect(draft.configuration.feeds.alerts == rules("été"))
    }

    @Test(arguments: [
        ("alert = rust\nmute = go*", "config:2: mute: go* is looked for as it stands"),
        ("mute = site:ex*mple.com", "config:1: mute: site: takes a whole host"),
        ("mute = site:example.com;", "config:1: mute: site: takes a whole host"),
        ("alert = feed:tpo", "config:1: alert: feed:tpo matches nothing"),
        ("mute = feed:saved", "config:1: mute: feed:saved matches nothing"),
        ("tabs = news\nalert = feed:digest", "alert: feed:digest matches nothing until"),
    ])
    func aRuleThatCannotMatchLoadsWithAWarning(text: String, start: String) throws {
        #expect(try draft(text).warnings.map { $0.hasPrefix(start) } == [true])
    }

    @Test(arguments: SeededRandom.seeds) func randomInputIsReadOrRefusedInWords(seed: Int) {
        var random = SeededRandom(seed)
        let pieces = table.all.map { "\n\($0.name) = " } + ["site:", "by:", "score>", "search:", "on", "3"]
        let words = usage.flags.map { "--" + $0.name } + Command.named.map(\.rawValue) + ["--", "-"]
        var refusedFiles = 0
        var refusedArguments = 0
        for _ in 0..<300 {
            do {
                let configuration = try read(random.text(pieces, upTo: 6))
                #expect(configuration.feeds.tabs.contains(configuration.firstFeed))
            } catch {
                #expect(error.message.hasPrefix("config:"))
                refusedFiles += 1
            }
            let arguments = (0..<3).map { _ in random.pick([random.pick(words), random.text(pieces, upTo: 2)]) }
            do {
                #expect(try Invocation(arguments, table: table).limit > 0)
            } catch {
                #expect(!error.message.isEmpty)
                refusedArguments += 1
            }
        }
        #expect((1..<300).contains(refusedFiles))
        #expect((1..<300).contains(refusedArguments))
    }

    @Test(arguments: [#"feed:web:"Long reads""#, #"feed:"web:long reads" -score>5"#, #"by:ada|feed:web:“long reads”"#])
    func aRuleNamesAGroupWithASpace(rule: String) throws {
        let draft = try draft(#"subscribe = https://a.example/f "long reads""# + "\nmute = \(rule)")
        #expect(draft.configuration.feeds.mutes.flatMap(\.feedNames) == ["web:long reads"])
        #expect(draft.warnings == [])
    }

    @Test func aRuleOnAnUnknownGroupGetsAWarning() throws {
        let warnings = try draft("subscribe = https://a.example/f sea\nmute = feed:web:see").warnings
        #expect(warnings.count { $0.hasPrefix("feed:web:see matches nothing, since there is no such group") } == 1)
    }

    @Test(arguments: [
        "alert = feed:", "mute = ", "mute = url:", "mute = a -site:*", "bell = ", "interval = ", "limit = ",
    ])
    func aMessageAboutASettingMasksSecrets(start: String) {
        let message: String
        do {
            message = try draft(start + "https://ada:hush@a.example/f?token=hush").warnings.joined()
        } catch {
            message = error.message
        }
        #expect(!message.isEmpty)
        #expect(!message.contains("hush"))
    }
}
