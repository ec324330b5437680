import Foundation
import NewsbellApp
import NewsbellEngine
import NewsbellModel
import NewsbellProviderKit
import NewsbellScreens
import NewsbellSettings
import NewsbellWidgets
import Testing

@testable import TestSupport

struct FirstRunTests {
    @Test(arguments: [
        ("", "news top best"), ("user = oxbow\nsubscribe = https://a.example/feed", "news top best web replies"),
        ("alert = feed:show", "news top best"), ("tabs = ask, recap", "ask recap"),
    ])
    func theTabsAreFewUntilThereIsMore(settings: String, tabs: String) throws {
        let live = try LiveSettings(table: .installed, text: SettingsText(settings))
        #expect(live.draft.configuration.feeds.tabs.map(\.name).joined(separator: " ") == tabs)
        #expect(live.draft.warnings.isEmpty)
    }

    @Test func theFirstSaveBringsItsTabForTheRun() async {
        let fixture = await ScreenFixture()
        await fixture.send(.settingsFile(.success(SettingsText(""))))
        #expect(!fixture.screen.contains("best   saved"))
        for hasSaves in [true, false] {
            var snapshot = Sample.snapshot
            snapshot.hasSaves = hasSaves
            await fixture.send(.snapshot(snapshot))
            #expect(fixture.screen.contains("best   saved"))
        }
    }

    @Test func aListThatAnAlertNamesIsWatchedWithoutATab() async {
        let pane = TestPane(tabs: [.news]) {
            $0.alerts = rules("feed:show")
            $0.watched = FeedCatalog.installed.watchedFeeds(in: $0)
        }
        pane.site["show"] = [1]
        await pane.start()
        pane.site.post("Show HN: A kite", to: ["show"])
        await pane.wait(125)
        #expect(pane.snapshot.waitingAlerts.map(\.story.title) == ["Show HN: A kite"])
        #expect(pane.snapshot.marks.unseen(in: .named("show")).isEmpty)
    }

    @Test func zeroListsEveryFeedToVisitOrKeep() async {
        let fixture = await ScreenFixture(["0"], rows: 50)
        #expect(fixture.screen.contains(/lobsters:newest +The newest stories on Lobsters/))
        await fixture.press("4", .down, "+")
        #expect(fixture.savedChanges.map(\.value) == ["news, top, saved, digest, best"])
        await fixture.press(.down, .enter)
        #expect(fixture.reader.configuration.feeds.tabs.last == .ask)
        #expect(fixture.savedChanges.count == 1)
    }

    @Test func theHelpStartsWithTenKeysAndNamesNewsAPIOnlyWithAKey() async {
        let pane = await TestPane(key: nil).start()
        await pane.send(.resize(Size(columns: 60, rows: 120)))
        await pane.press("?")
        #expect(
            pane.screen.split(separator: "\n", omittingEmptySubsequences: false).dropFirst(3).prefix { !$0.isEmpty }
                .count == 10)
        #expect(!pane.screen.contains("Digest"))
        #expect(await ScreenFixture(["?"], rows: 90).screen.contains("Digest"))
    }

    @Test func theOverviewFitsAScreen() {
        let lines = Usage.overview.split(separator: "\n", omittingEmptySubsequences: false)
        #expect(lines.count < 23)
        #expect(lines.allSatisfy { $0.count <= 80 })
        #expect(Usage(table: .installed).help.hasPrefix(Usage.overview))
        #expect(Usage(table: .installed).help(forCommand: "list")?.contains("--unread  ") == true)
    }

    @Test func undoBringsBackAClosedTabInItsTurn() async {
        let pane = await TestPane(tabs: [.news, .top, .ask]).start()
        await pane.press(.right, "-", .left, "x", "U")
        #expect(pane.reader.configuration.feeds.tabs == [.news, .ask])
        #expect(pane.ids().count == 3)
        await pane.press("U")
        #expect(pane.reader.configuration.feeds.tabs == [.news, .top, .ask])
    }

    @Test func undoingARemovalLeavesTheSettingsFileAsItWas() throws {
        let scratch = Scratch()
        let text = "subscribe = https://a.example/1  # The first\nsubscribe = https://a.example/2\nbell = off\n"
        try text.write(toFile: scratch.path + "/config", atomically: true, encoding: .utf8)
        let file = SettingsFile(path: scratch.path + "/config", isRequired: true)

        for (number, kind) in [(1, SettingChange.Kind.remove), (2, .remove), (2, .add), (1, .add)] {
            try file.save(
                [SettingChange(name: "subscribe", value: "https://a.example/\(number)", kind: kind)], table: .installed)
        }
        #expect(try file.read().text == text)
    }

    @Test func aRowAndThePaneBesideItShowOneCount() async {
        let fixture = await ScreenFixture(columns: 170, rows: 40)
        await fixture.wait(1)
        let count = "\(Sample.discussion.commentCount) comments"
        var snapshot = Sample.snapshot
        snapshot.stories[Sample.discussion.id]?.comments = 777
        await fixture.send(.snapshot(snapshot))
        #expect(!fixture.screen.contains("777"))
        #expect(fixture.screen.ranges(of: "ago · " + count).count == 2)
    }

    @Test func anEntryOfAnotherYearShowsIt() async {
        let pane = TestPane(stories: 1)
        pane.site.put(1, ["time": 1_700_000_000])
        #expect(await pane.start().screen.contains(/2023 +Story 1/))
    }

    @Test(arguments: [("Go going, ago go2 GO.", "Go GO"), ("日本go語", "go")])
    func aSearchHighlightsWholeWords(text: String, expected: String) {
        let spans = Line(text).highlighting(["go"], asWholeWords: true).spans
        #expect(spans.filter { $0.look == .role(.match) }.map(\.text).joined(separator: " ") == expected)
    }

    @Test func aBindingThatIsRepeatedWinsInTheFileToo() throws {
        var text = SettingsText("bind = x open\nbind = x save\n")
        try text.make([SettingChange(name: "bind", value: "x open", kind: .add)], table: .installed)
        #expect(text.text == "bind = x save\nbind = x open\n")
    }

    @Test func thePromptKeepsEnterWhateverItIsBoundTo() async {
        let fixture = await ScreenFixture()
        await fixture.command("bind enter repaint")
        await fixture.command("bell off")
        #expect(fixture.reader.configuration.feeds.bell == .off)
    }
}
